"""Everything that the host can do to one combatant."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.core import actions, effects, initiative, meters, roster
from rollkeeper.ui.battle.desk import Desk
from rollkeeper.ui.battle.dialogs import CheckDialog, CombatantDialog, take_offer
from rollkeeper.widgets.controls import menu_item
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
    menu_item(menu, "Ask for a skill check…", lambda: CheckDialog(parent, desk, who).open(), "dice_d20")
    for offer in desk.system.personal_offers(desk.state.combatants[who]):
        menu_item(menu, offer.label, partial(take_offer, parent, desk, offer), offer.glyph)

    for title, by in (("Take one from", -1), ("Give one back to", 1)):
        counts = menu.addMenu(title)
        for tracker in row.trackers:
            label = f"{tracker.label} ({tracker.value}/{tracker.maximum})"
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
    for badge in row.badges:
        menu_item(menu, f"End {badge.name}", partial(desk.do, effects.clear, badge.id, who), badge.glyph)

    menu.addSeparator()
    again = menu_item(menu, "Ask for a new initiative roll", partial(desk.do, initiative.ask_late, who), "sort")
    again.setEnabled(initiative.has_started(desk.state))
    menu_item(menu, "Edit name, side and sheet…", lambda: CombatantDialog(parent, desk, who).open(), "pencil")
    menu_item(menu, "Remove from the battle", partial(desk.do, roster.remove, who), "account_remove")
    return menu
