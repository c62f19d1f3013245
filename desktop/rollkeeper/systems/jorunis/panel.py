"""What a player rolls, judged as it is in a battle."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Field
from rollkeeper.core.ruleset.panel import OwnRoll, PanelRules, Settled, Tick
from rollkeeper.systems.jorunis import fighter, gear, limbs, rolls, typed_rolls
from rollkeeper.systems.jorunis.checks import USUAL_DICE
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.tables import AIM_MODIFIERS, DEFENCES, IGNORE, House

_AIMS = {f"Aim: {aim}": modifier for aim, modifier in AIM_MODIFIERS.items() if modifier}


def _typed(title: str, roll: Roll, read: Callable[[str], Settled], note: str = "", bonus: int = 0) -> OwnRoll:
    """Makes a roll whose dice the player types into one box, for `read` to judge."""
    return OwnRoll(title, roll, bonus, note, (Field("rolled", "You rolled"),), lambda given: read(given["rolled"]))


def _bleed(given: Mapping[str, str]) -> Settled:
    lost = names.whole_number(given["lost"], "The blood lost", 1, gear.LARGEST)
    return Settled(f"You lose {names.counted(lost, 'point')} of blood.", "bad", {fighter.BLOOD: lost})


class JorunisPanel(PanelRules):
    def ticks(self, state: State, player: Combatant) -> Sequence[Tick]:
        tip = "to the attack. With several ticked, the hardest counts."
        return [Tick(name, f"{modifier} {tip}") for name, modifier in _AIMS.items()]

    def in_battle(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        own, house, found = Fighter(player), House.of(state.rules), []
        aim = min((modifier for name, modifier in _AIMS.items() if name in ticked), default=0)
        for weapon in own.weapons or [own.ready]:
            skill = own.skill(weapon.skill_name)
            bonus = (skill or 0) + aim
            note = "On 96 to 100 or 1 to 4, roll again and type both."
            if weapon.kind == gear.DYSHA:
                note += f" First roll under {weapon.skill_name}, less trick penalties."
            if skill is None:
                note += f" Your sheet has no {weapon.skill_name} skill."
            if useless := limbs.reminder(state, own):
                note += f" Tell the sholari: {useless}."
            read = partial(typed_rolls.attack, own.name, bonus, house)
            found.append(_typed(weapon.label, rolls.d100(own.id, "attack"), read, note, bonus))
        for defence in DEFENCES.all:
            if defence != IGNORE and (level := own.skill(own.defence_skill(state, defence))) is not None:
                roll = rolls.d100(own.id, "defence", f"Under {rolls.defence_value(level)}, which is 60% of {level}")
                found.append(_typed(defence, roll, partial(typed_rolls.defence, own.name, defence, level, house)))
        note = "Missiles and dyshas go before melee."
        initiative = OwnRoll("Initiative", rolls.d100(own.id, "initiative"), own.initiative, note)
        asks = (Field("lost", "Blood lost"),)
        return [*found, initiative, OwnRoll("Bleed", None, 0, "Wounds bleed as each round ends.", asks, _bleed)]

    def skills(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        own, house, found = Fighter(player), House.of(state.rules), []
        for name, level in own.details["skills"].items():
            roll = rolls.d100(own.id, "check", f"Under {level}")
            found.append(_typed(f"{name} {level}", roll, partial(typed_rolls.skill, own.name, name, level, house)))
        for name, value in own.details["stats"].items():
            roll = rolls.d6s(own.id, "check", USUAL_DICE, f"Under {value}")
            read = partial(typed_rolls.stat, own.name, name, value, house)
            note = "The sholari may ask for other d6: use the dice box."
            found.append(_typed(f"{name} {value} (stat)", roll, read, note))
        return found
