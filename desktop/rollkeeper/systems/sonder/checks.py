"""Checks: any pool, against the successes that the host asks for."""

from collections.abc import Mapping

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.display import Field, Verdict
from rollkeeper.core.ruleset.system import Checks
from rollkeeper.systems.sonder import rolls, sheet
from rollkeeper.systems.sonder.tables import RULES

_NUMBERS = {
    "needed": ("The successes needed", 0, 2 * rolls.LARGEST),
    "steps": ("steps", -9, 9),
    "dc": ("The DC", 2, rolls.SIDES),
}


def _sub_skills(state: State) -> tuple[str, ...]:
    own = (skill for each in state.combatants.values() for skill in sheet.loadout(each).character.sub_skills)
    return tuple(dict.fromkeys([*RULES.sub_skills, *own]))


def verdict(roll: Roll, needed: int) -> Verdict:
    count = rolls.successes(roll) or 0
    return Verdict(count >= needed if needed else None, str(count), rolls.in_words(count) + _needing(needed))


def _needing(needed: int) -> str:
    return f", needing {needed}" if needed else ""


class PoolChecks(Checks):
    usage = "MAIN SUB [NEEDED]"
    about = "A d10 for each point of main skill and sub-skill. Each step of advantage lowers the DC of 6 by 1."

    def fields(self, state: State) -> tuple[Field, ...]:
        return (
            Field("main", "Main skill", RULES.main_skills, required=True),
            Field("sub", "Sub-skill", _sub_skills(state), required=True),
            Field("needed", "Successes needed"),
            Field("steps", "Steps of advantage", ("+2", "+1", "-1", "-2")),
            Field("dc", "Or a DC"),
            Field("focus", "Focus", ("yes", "no")),
        )

    def read(self, state: State, options: Mapping[str, str]) -> dict[str, str]:
        return {
            "main": names.pick("main skill", options.get("main", ""), RULES.main_skills),
            "sub": names.pick("sub-skill", options.get("sub", ""), _sub_skills(state)),
            "focus": "yes" if names.yes_or_no("focus", options.get("focus", "yes")) else "no",
            **{key: str(names.whole_number(options[key], *_NUMBERS[key])) for key in _NUMBERS if key in options},
        }

    def subject(self, asked: Mapping[str, str]) -> str:
        return f"{asked['main']} + {asked['sub']}"

    def goal(self, asked: Mapping[str, str]) -> str:
        return _needing(int(asked.get("needed", 0)))

    def roll(self, state: State, combatant: Combatant, asked: Mapping[str, str]) -> Roll:
        steps = int(asked.get("steps", 0))
        pool = sheet.loadout(combatant).pool(asked["main"], asked["sub"])
        if steps:
            pool = pool.stepped((steps, "the host"))
        roll = rolls.with_dc(pool.roll(combatant.id, roll_call.PURPOSE), int(asked.get("dc", pool.dc)))
        return roll if asked["focus"] == "yes" else rolls.without_focus(roll)

    def judge(self, roll: Roll, asked: Mapping[str, str]) -> Verdict:
        return verdict(roll, int(asked.get("needed", 0)))
