"""Checks that the host calls for: any skill or ability, at any stage of difficulty."""

from collections.abc import Mapping
from dataclasses import replace

from rollkeeper.core import roll_call
from rollkeeper.core.display import Field
from rollkeeper.core.model import Combatant, Roll
from rollkeeper.core.roll_call import Checks, Verdict
from rollkeeper.core.state import State
from rollkeeper.core.table import Events, Table
from rollkeeper.systems.sentius import checks, conditions, fighter, missing
from rollkeeper.systems.sentius.checks import Check
from rollkeeper.systems.sentius.tables import RANKS, RULES, UNTRAINED, pick

TESTED = (*RULES.skills, *RULES.abilities)
_CHOICES = (
    Field("skill", "Skill or ability", TESTED, required=True),
    Field("difficulty", "Difficulty", RULES.difficulties),
    Field("rank", "Rank, if not known", RANKS),
)


def at_difficulty(check: Check, difficulty: str) -> Check:
    return check.modified(-RULES.difficulties.index(difficulty), difficulty)


def verdict(roll: Roll) -> Verdict:
    is_critical = checks.grade(roll).startswith("critical")
    return Verdict(checks.has_passed(roll), f"{checks.total(roll)}{' (critical)' * is_critical}", checks.graded(roll))


class SentiusChecks(Checks):
    usage = "SKILL [MODIFIER]"
    about = "The rank die, its bonus and the Grit die: 12 succeeds, 16 is a critical, and 8 or less a critical failure."

    def fields(self, state: State) -> tuple[Field, ...]:
        return (_CHOICES[0], checks.MODIFIER, *_CHOICES[1:], checks.SHIFT)

    def read(self, state: State, options: Mapping[str, str]) -> dict[str, str]:
        Check(UNTRAINED).as_the_host_says(options)  # Refuses a bad number.
        given = (field for field in _CHOICES if field.required or field.key in options)
        return {**options, **{field.key: pick(field.key, options.get(field.key, ""), field.choices) for field in given}}

    def subject(self, asked: Mapping[str, str]) -> str:
        return asked["skill"]

    def goal(self, asked: Mapping[str, str]) -> str:
        return f" ({asked['difficulty']})" if "difficulty" in asked else ""

    def roll(self, state: State, combatant: Combatant, asked: Mapping[str, str]) -> Roll:
        skill = asked["skill"]
        check = at_difficulty(fighter.check(state, combatant, skill), asked.get("difficulty", RULES.difficulties[0]))
        is_unknown = skill in RULES.skills and missing.lacks(combatant, skill)
        check = replace(check, rank=asked.get("rank", UNTRAINED)) if is_unknown else check
        roll = check.as_the_host_says(asked).roll(combatant.id, roll_call.PURPOSE)
        return replace(roll, why=(*roll.why, "rank unknown")) if is_unknown and "rank" not in asked else roll

    def judge(self, roll: Roll, asked: Mapping[str, str]) -> Verdict:
        return verdict(roll)

    def concluded(self, table: Table, roll: Roll, asked: Mapping[str, str]) -> Events:
        yield from conditions.lose(table.state, table.state.combatants[roll.who], conditions.SUPPORTED)
