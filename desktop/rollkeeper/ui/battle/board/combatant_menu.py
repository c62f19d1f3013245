"""Builds the menu of everything that the host can do to one combatant, or to a mob."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.core.combatants import effects, marks, meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import PARTY
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.play import actions
from rollkeeper.core.projections.board import Row
from rollkeeper.core.turns import initiative
from rollkeeper.ui.battle.board import corrections
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.ui.battle.dialogs import sides
from rollkeeper.ui.battle.dialogs.combatant_dialogs import edit_combatant, take_offer
from rollkeeper.ui.battle.dialogs.group_dialogs import DamageDialog, RollCallDialog
from rollkeeper.ui.battle.dialogs.side_windows import RollHistory
from rollkeeper.widgets import icons
from rollkeeper.widgets.controls import check_item, menu_item
from rollkeeper.widgets.text import literal


def row_menu(parent: QWidget, controller: BattleController, row: Row) -> QMenu:
    menu, do = QMenu(parent), controller.do
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.addAction(literal(" · ".join([row.name, *row.notes]))).setEnabled(False)
    menu.addSeparator()
    turn = menu_item(menu, "Make it their turn", partial(do, corrections.give_turn, row), "play")
    turn.setEnabled(row.who in controller.state.order and not row.is_turn)
    (_fill_for_mob if row.members else _fill_for_one)(parent, menu, controller, row)
    menu_item(menu, "Remove from the battle", partial(do, corrections.remove, row), "account_remove")
    return menu


def _fill_for_mob(parent: QWidget, menu: QMenu, controller: BattleController, row: Row) -> None:
    standing = [each.who for each in row.members if not each.is_down]
    menu_item(menu, "Ask for a check…", lambda: RollCallDialog(parent, controller, standing).open(), "dice_d20")
    menu_item(
        menu, "Damage, heal or give an effect…", lambda: DamageDialog(parent, controller, standing).open(), "pencil"
    )
    for badge in row.badges:
        menu_item(menu, f"End {badge.name}", partial(controller.do, corrections.end_effect, row, badge), badge.glyph)
    menu.addSeparator()
    _add_marks(parent, menu, controller, row)
    menu_item(menu, "Keep in the NPC library", partial(_keep, controller, row.who), "content_save_outline")
    menu_item(menu, "Give each a row of its own", partial(controller.do, corrections.edit, row, {"mob": "no"}))


def _add_marks(parent: QWidget, menu: QMenu, controller: BattleController, row: Row) -> None:
    def change(key: str, value: str) -> bool:
        return controller.do(corrections.edit, row, {key: value})

    def move(side: str) -> bool:
        options = {"side": side}
        if not row.is_player and names.fold(side.strip()) == PARTY:
            options["player"] = "no"  # Otherwise an NPC who joins the party would become a player.
        return controller.do(corrections.edit, row, options)

    for key, title in (("away", "Away"), ("hidden", "Hidden from the players")):
        holds = getattr(row.marks, key)
        check_item(menu, title, partial(change, key, "no" if holds else "yes"), checked=holds)
    markers = menu.addMenu("Raid marker")
    for marker in (*marks.MARKERS, "none"):
        item = menu_item(markers, marker.title(), partial(change, "marker", marker))
        if marker in marks.MARKERS:
            item.setIcon(icons.icon(*icons.marker(marker)))
    moves = menu.addMenu("Side")
    for side in sides.known_sides(controller):
        check_item(moves, side.capitalize(), partial(move, side), checked=side == row.side)
    menu_item(moves, "A new side…", lambda: sides.SideDialog(parent, controller, f"Move {row.name}", move).open())


def _fill_for_one(parent: QWidget, menu: QMenu, controller: BattleController, row: Row) -> None:
    who, do = row.who, controller.do
    title = "Act out of turn…" if controller.state.round else "Act before combat…"
    out_of_turn = menu_item(menu, title, partial(controller.out_of_turn_asked.emit, who), "sword")
    out_of_turn.setEnabled(controller.state.blocking is None and not row.is_down)
    delay = menu_item(menu, "Delay to the end of the round", partial(do, actions.delay, who), "debug_step_over")
    delay.setEnabled(who in controller.state.order and not row.is_down)
    menu_item(menu, "Ask for a check…", lambda: RollCallDialog(parent, controller, [who]).open(), "dice_d20")
    if controller.views.inspector is not None:
        menu_item(menu, "Look closer", partial(controller.inspection_asked.emit, who), "magnify")
    for offer in controller.system.actions.personal_offers(controller.state.combatants[who]):
        menu_item(menu, offer.label, partial(take_offer, parent, controller, offer), offer.glyph)

    for title, by in (("Take one from", -1), ("Give one back to", 1)):
        counts = menu.addMenu(title)
        for tracker in row.trackers:
            label = f"{tracker.label} ({tracker.reading})"
            menu_item(counts, label, partial(do, meters.correct, who, tracker.meter, by), tracker.glyph)
    give = menu.addMenu("Give an effect")
    for preset in controller.system.combatants.effect_presets():
        glyph = controller.system.combatants.effect_glyph(preset.effect) or "star_four_points"
        menu_item(give, preset.effect.name, partial(do, effects.give, who, preset.effect.name), glyph)
    menu_item(give, "One of your own…", lambda: DamageDialog(parent, controller, [who]).open(), "pencil")
    for badge in row.badges:
        menu_item(menu, f"End {badge.name}", partial(do, effects.clear, badge.id, who), badge.glyph)

    menu.addSeparator()
    _add_marks(parent, menu, controller, row)
    if row.is_player:
        menu_item(menu, "Unprompted rolls", lambda: RollHistory(parent, controller, who).show(), "history")
    else:
        menu_item(menu, "Keep in the NPC library", partial(_keep, controller, who), "content_save_outline")
    again = menu_item(menu, "Ask for a new initiative roll", partial(do, initiative.ask_late, who), "sort")
    again.setEnabled(initiative.has_started(controller.state))
    menu_item(menu, "Edit name, sheet and notes…", partial(edit_combatant, parent, controller, who), "pencil")


def _keep(controller: BattleController, who: int) -> None:
    npc = SavedCombatant.of(controller.state, controller.state.combatants[who])
    with controller.notices.guarding():
        name = controller.encounter.bestiary.keep_npc(replace(npc, name=names.split_number(npc.name)[0]))
        controller.notices.say(f"{name} is in the NPC library.")
