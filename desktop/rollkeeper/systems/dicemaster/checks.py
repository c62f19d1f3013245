"""Checks and roll calls: the roller's dice box plus a skill's whole bonus, as the add-on rolls a skill (DM-10)."""

from collections.abc import Mapping
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.display import Field, Verdict
from rollkeeper.core.ruleset.system import Checks
from rollkeeper.systems.dicemaster import rolls, sheet, tables
from rollkeeper.systems.dicemaster.bands import LARGEST


def _bonus(combatant: Combatant, skill: str) -> int | None:
    return next(
        (bonus for name, bonus in sheet.skills(combatant).items() if names.fold(name) == names.fold(skill)), None
    )


class SkillChecks(Checks):
    usage = "SKILL [DIFFICULTY]"
    about = "The dice box plus the skill, passing at the difficulty or over. Any word will do for a skill (DM-10)."
    adds_any_bonus = True

    def fields(self, state: State) -> tuple[Field, ...]:
        return Field("skill", "Skill"), Field("difficulty", "Difficulty")

    def read(self, state: State, options: Mapping[str, str]) -> dict[str, str]:
        known = {names.fold(name): name for each in state.combatants.values() for name in sheet.skills(each)}
        skill = names.one_line(options.get("skill", ""))[:150] or "Luck of the dice"
        if names.matches(skill, list(known.values())):
            skill = names.pick("skill", skill, list(known.values()))
        dc = tables.in_force(state.rules).dc
        if "difficulty" in options:
            dc = names.whole_number(options["difficulty"], "The difficulty", -LARGEST, LARGEST)
        return {"skill": skill} if dc is None else {"skill": skill, "difficulty": str(dc)}

    def subject(self, asked: Mapping[str, str]) -> str:
        return asked["skill"]

    def goal(self, asked: Mapping[str, str]) -> str:
        return f" against {asked['difficulty']}" if "difficulty" in asked else ""

    def roll(self, state: State, combatant: Combatant, asked: Mapping[str, str]) -> Roll:
        added = rolls.Added(skill=_bonus(combatant, asked["skill"]) or 0)
        return rolls.make(combatant.id, roll_call.PURPOSE, sheet.dice_box(combatant), added)

    def with_bonus(
        self, state: State, roll: Roll, asked: Mapping[str, str], bonus: int
    ) -> tuple[int | None, dict[str, Any]] | None:
        """The house rule says whose bonus counts, so the host is never asked (DM-3)."""
        added = rolls.Added.of(roll)
        if bonus in (0, added.modifier, added.whole) or not tables.is_default(state.rules, tables.BONUS):
            return None
        return None, rolls.Added(modifier=bonus).stored()

    def judge(self, roll: Roll, asked: Mapping[str, str]) -> Verdict:
        total = rolls.total(roll)
        passed = total >= int(asked["difficulty"]) if "difficulty" in asked else None
        return Verdict(passed, str(total), rolls.working(roll) + self.goal(asked))
