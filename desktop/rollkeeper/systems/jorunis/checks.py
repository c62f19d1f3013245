"""Checks: a d100 under a skill, or some d6 under a stat."""

from collections.abc import Mapping
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.display import Field, Verdict
from rollkeeper.core.ruleset.system import Checks
from rollkeeper.systems.jorunis import gear, rolls
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.rolls import Result, RollData
from rollkeeper.systems.jorunis.tables import SHORT, STAT_DICE, STATS, House

USUAL_DICE = 3
_ANY_SKILL = "Skill"


def skill_verdict(die: int, skill: int | None, house: House) -> Verdict:
    if skill is None:
        return Verdict(None, str(die), f"{die}, and the skill is not on the sheet")
    result = rolls.skill_result(die, skill, house)
    score = f"{die} (critical)" if result in (Result.CRITICAL_SUCCESS, Result.CRITICAL_FAILURE) else str(die)
    return Verdict(result.succeeds, score, f"{die} against {skill}, a {result.value}")


def stat_verdict(total: int, stat: int | None, house: House) -> Verdict:
    if stat is None:
        return Verdict(None, str(total), f"{total}, and the stat is not on the sheet")
    return Verdict(rolls.is_under(total, stat, house), str(total), f"{total} against {stat}")


def _skills(state: State) -> list[str]:
    spelt = {names.fold(name): name for each in state.combatants.values() for name in Fighter(each).details["skills"]}
    return sorted(spelt.values(), key=names.fold)


def _on_the_sheet(own: Fighter, asked: Mapping[str, str]) -> int | None:
    return own.stat(asked["skill"]) if "dice" in asked else own.skill(asked["skill"])


class UnderChecks(Checks):
    usage = "SKILL [DICE]"
    about = (
        "A skill is a d100 under it, and a multiple of 5 is critical. A stat is 2d6 to 6d6 under it; "
        "3d6, unless you say, is our choice. For a skill that is on no sheet, pick Skill and give its value."
    )

    def fields(self, state: State) -> tuple[Field, ...]:
        skills = _skills(state)
        tested = dict.fromkeys([*skills, _ANY_SKILL, *STATS.all, *SHORT.values()])
        fields = (
            Field("skill", "Skill or stat", tuple(tested), required=True),
            Field("dice", "d6, for a stat", tuple(map(str, STAT_DICE))),
            Field("mod", "Modifier"),
            Field("value", "Or roll under"),
        )
        return (*fields, Field("plus", "Add a second skill", tuple(skills))) if skills else fields

    def read(self, state: State, options: Mapping[str, str]) -> dict[str, str]:
        word, skills = gear.tidy(options.get("skill", "")), _skills(state)
        if not word:
            raise Refusal("Name a skill or a stat.")
        known = [*skills, _ANY_SKILL, *STATS.all]
        is_new = "value" in options and not names.matches(word, known)
        name = STATS.find(word) or (word if is_new else names.pick("skill or stat", word, known))
        # Spot and Listen may be skills as well. Asking for d6 then says that the stat is meant.
        is_stat = name in STATS.all and (name not in skills or "dice" in options)
        if "dice" in options and not is_stat:
            raise Refusal(f"{name} is a skill, so it takes a d100. Give a modifier as mod=-10.")
        asked = {"skill": name, "mod": str(names.whole_number(options.get("mod", "0"), "The modifier", -999, 999))}
        if is_stat:
            dice = options.get("dice", str(USUAL_DICE))
            asked["dice"] = str(names.whole_number(dice, "The number of d6", STAT_DICE[0], STAT_DICE[-1]))
        if "value" in options:
            asked["value"] = str(names.whole_number(options["value"], "The value", 0, gear.LARGEST))
        if "plus" in options:
            asked["plus"] = names.pick("skill", options["plus"], skills)
        return asked

    def subject(self, asked: Mapping[str, str]) -> str:
        return asked["skill"] + (f" + {asked['plus']}" if "plus" in asked else "")

    def goal(self, asked: Mapping[str, str]) -> str:
        dice = f" on {asked['dice']}d6" if "dice" in asked else ""
        return dice + (f" at {int(asked['mod']):+}" if int(asked["mod"]) else "")

    def roll(self, state: State, combatant: Combatant, asked: Mapping[str, str]) -> Roll:
        own = Fighter(combatant)
        value = int(asked["value"]) if "value" in asked else _on_the_sheet(own, asked)
        under = None if value is None else value + int(asked["mod"]) + (own.skill(asked.get("plus", "")) or 0)
        why = "not on the sheet" if under is None else f"under {under}"
        if "dice" in asked:
            roll = rolls.d6s(own.id, roll_call.PURPOSE, int(asked["dice"]), why)
        else:
            roll = rolls.d100(own.id, roll_call.PURPOSE, why)
        return RollData(under, House.of(state.rules).equal_succeeds).into(roll)

    def with_bonus(
        self, state: State, roll: Roll, asked: Mapping[str, str], bonus: int
    ) -> tuple[int | None, dict[str, Any]] | None:
        if "value" in asked:
            return None
        own = Fighter.at(state, roll.who)
        under = RollData.of(self.roll(state, own.combatant, {**asked, "value": str(bonus)})).under
        return _on_the_sheet(own, asked), RollData(under).stored()

    def judge(self, roll: Roll, asked: Mapping[str, str]) -> Verdict:
        data, verdict = RollData.of(roll), stat_verdict if "dice" in asked else skill_verdict
        return verdict(roll.kept or 0, data.under, House(equal_succeeds=bool(data.equal)))
