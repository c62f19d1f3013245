"""What a player rolls: the guild's tables if the panel has them, their dice box, and their skills."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.notation import Notation
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.core.ruleset.panel import OwnRoll, PanelRules, Tick
from rollkeeper.systems.dicemaster import odds, rolls, sheet, tables, turns

_MOST_TABLES = 4


def _own_roll(player: Combatant, title: str, dice: Notation | None, bonus: int = 0, note: str = "") -> OwnRoll:
    if dice is None:
        with suppress(Refusal):
            dice = sheet.dice_box(player)
    if dice is None:
        dice, note = odds.USUAL_DICE, "Your dice box cannot be read, so this is a d20."
    # The panel adds the bonus itself.
    return OwnRoll(title, replace(rolls.make(player.id, title, dice), data={}), dice.bonus + bonus, note)


class FreeFormPanel(PanelRules):
    profile_meters = (sheet.HP,)

    def shows(self, tracker: Tracker) -> bool:
        """The panel takes the other bars straight from the profile, as it does under any rules."""
        return tracker.meter not in (sheet.ACTION, sheet.ARMOUR, sheet.MANA, sheet.CHARGES)

    def ticks(self, state: State, player: Combatant) -> Sequence[Tick]:
        return ()

    def in_battle(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        found = [
            _own_roll(player, t.title, t.dice, note="; ".join(f"{b.span.in_words}: {b.effect}" for b in t.bands[:6]))
            for t in list(tables.in_force(state.rules).rolls.values())[:_MOST_TABLES]
        ]
        initiative = OwnRoll("Initiative", turns.initiative_roll(state, player, False))
        return [*(found or [_own_roll(player, "Your dice", None)]), initiative]

    def skills(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        why = "That is your dice box and {:+} for the skill, with its modifiers and buffs."
        return [_own_roll(player, name, None, bonus, why.format(bonus)) for name, bonus in sheet.skills(player).items()]
