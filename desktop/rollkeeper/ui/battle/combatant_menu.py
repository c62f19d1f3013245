"""Everything that the host can do to one combatant."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.core import actions, effects, initiative, marks, meters, names, roster
from rollkeeper.ui.battle.desk import Desk
from rollkeeper.ui.battle.dialogs import edit_combatant, take_offer
from rollkeeper.ui.battle.group_dialogs import RollCallDialog, SeveralDialog
from rollkeeper.ui.battle.side_windows import RollHistory
from rollkeeper.widgets import icons
from rollkeeper.widgets.controls import check_item, menu_item
from rollkeeper.widgets.text import literal


def combatant_menu(parent: QWidget, desk: Desk, who: int) -> QMenu:
    row = next(row for row in desk.board.rows if row.who == who)
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addAction(literal(" · ".join([row.name, *row.notes]))).setEnabled(False)
    menu.addSeparator()
    turn = menu_item(menu, "Make it their turn", partial(desk.do, actions.give_turn, who), "play")
    turn.setEnabled(who in desk.state.order and not row.is_turn)
    title = "Act out of turn…" if desk.state.round else "Act before combat…"
    out_of_turn = menu_item(menu, title, partial(desk.out_of_turn_asked.emit, who), "sword")
    out_of_turn.setEnabled(desk.state.blocking is None and not row.is_down)
    delay = menu_item(menu, "Delay to the end of the round", partial(desk.do, actions.delay, who), "debug_step_over")
    delay.setEnabled(who in desk.state.order and not row.is_down)
    menu_item(menu, "Ask for a check…", lambda: RollCallDialog(parent, desk, [who]).open(), "dice_d20")
    if desk.views.inspector is not None:
        menu_item(menu, "Look closer", partial(desk.inspection_asked.emit, who), "magnify")
    for offer in desk.system.personal_offers(desk.state.combatants[who]):
        menu_item(menu, offer.label, partial(take_offer, parent, desk, offer), offer.glyph)

    for title, by in (("Take one from", -1), ("Give one back to", 1)):
        counts = menu.addMenu(title)
        for tracker in row.trackers:
            label = f"{tracker.label} ({tracker.reading})"
            menu_item(counts, label, partial(desk.do, meters.correct, who, tracker.meter, by), tracker.glyph)
    give = menu.addMenu("Give an effect")
    for preset in desk.system.effect_presets():
        effect = preset.effect
        menu_item(
            give,
            effect.name,
            partial(desk.do, effects.give, who, effect.name),
            desk.system.effect_glyph(effect),
        )
    menu_item(give, "One of your own…", lambda: SeveralDialog(parent, desk, [who]).open(), "pencil")
    for badge in row.badges:
        menu_item(menu, f"End {badge.name}", partial(desk.do, effects.clear, badge.id, who), badge.glyph)

    menu.addSeparator()
    for key, title, holds in (
        ("away", "Away", row.marks.away),
        ("hidden", "Hidden from the players", row.marks.hidden),
    ):
        check_item(menu, title, partial(desk.do, roster.edit, who, {key: "no" if holds else "yes"}), checked=holds)
    markers = menu.addMenu("Raid marker")
    for marker in (*marks.MARKERS, "none"):
        item = menu_item(markers, marker.title(), partial(desk.do, roster.edit, who, {"marker": marker}))
        if marker in marks.MARKERS:
            item.setIcon(icons.icon(*icons.marker(marker)))
    if row.is_player:
        menu_item(menu, "Unprompted rolls", lambda: RollHistory(parent, desk, who).show(), "history")
    else:
        menu_item(menu, "Keep in the NPC library", partial(_keep, desk, who), "content_save_outline")
    again = menu_item(menu, "Ask for a new initiative roll", partial(desk.do, initiative.ask_late, who), "sort")
    again.setEnabled(initiative.has_started(desk.state))
    menu_item(menu, "Edit name, sheet and notes…", partial(edit_combatant, parent, desk, who), "pencil")
    menu_item(menu, "Remove from the battle", partial(desk.do, roster.remove, who), "account_remove")
    return menu


def _keep(desk: Desk, who: int) -> None:
    npc = roster.Member.of(desk.state, desk.state.combatants[who])
    with desk.notices.guarding():
        name = desk.encounter.bestiary.keep_npc(replace(npc, name=names.split_number(npc.name)[0]))
        desk.notices.say(f"{name} is in the NPC library.")
