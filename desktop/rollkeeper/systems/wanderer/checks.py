"""Skill checks. The die is not published: d20 + skill is our ruling (W-15)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.display import Field, Verdict
from rollkeeper.core.ruleset.system import Checks
from rollkeeper.systems.wanderer import sheet
from rollkeeper.systems.wanderer.rolls import Circumstances, d20
from rollkeeper.systems.wanderer.tables import SKILLS


@dataclass
class Check(Payload):
    bonus: int


class SkillChecks(Checks):
    usage = "SKILL [DIFFICULTY]"
    about = "d20 + skill, passing at the difficulty or over. This is our ruling (W-15)."
    adds_any_bonus = True

    def fields(self, state: State) -> tuple[Field, ...]:
        return Field("skill", "Skill", tuple(SKILLS), required=True), Field("difficulty", "Difficulty")

    def read(self, state: State, options: Mapping[str, str]) -> dict[str, str]:
        asked = {"skill": names.pick("skill", options.get("skill", ""), list(SKILLS))}
        if "difficulty" in options:
            asked["difficulty"] = str(names.whole_number(options["difficulty"], "The difficulty", 0, 999))
        return asked

    def subject(self, asked: Mapping[str, str]) -> str:
        return asked["skill"]

    def goal(self, asked: Mapping[str, str]) -> str:
        return f" against {asked['difficulty']}" if "difficulty" in asked else ""

    def roll(self, state: State, combatant: Combatant, asked: Mapping[str, str]) -> Roll:
        bonus = sheet.read(combatant.sheet).skills.get(asked["skill"], 0)
        roll = d20(state, combatant, roll_call.PURPOSE, Circumstances())
        return replace(roll, why=(*roll.why, f"{bonus:+}") if bonus else roll.why, data=Check(bonus).stored())

    def with_bonus(
        self, state: State, roll: Roll, asked: Mapping[str, str], bonus: int
    ) -> tuple[int | None, dict[str, Any]]:
        ranks = sheet.read(state.combatants[roll.who].sheet).skills
        is_blank = len(ranks) == len(SKILLS) and not any(ranks.values())  # A sign-up may give only traits.
        return None if is_blank else ranks.get(asked["skill"]), Check(bonus).stored()

    def judge(self, roll: Roll, asked: Mapping[str, str]) -> Verdict:
        bonus = Check.of(roll).bonus
        total = (roll.kept or 0) + bonus
        working = f"{roll.kept} {'+' if bonus >= 0 else '−'} {abs(bonus)} = {total}{self.goal(asked)}"
        return Verdict(total >= int(asked["difficulty"]) if "difficulty" in asked else None, str(total), working)
