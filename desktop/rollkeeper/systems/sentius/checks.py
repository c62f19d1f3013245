"""Makes the checks that the host calls for, in any skill or ability and at any stage of difficulty."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rollkeeper.core.model.data import Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset.display import Field, Summary, Verdict
from rollkeeper.core.ruleset.system import Checks, Context, Events
from rollkeeper.systems.sentius import fighter, missing, rolls
from rollkeeper.systems.sentius.payloads import CheckRoll, UnrankedCall
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.tables import PROVISIONAL_SKILLS, RANKS, RULES, SKILLS, UNTRAINED, pick

RANK = "rank"  # This kind of exchange asks for the ranks that a call found missing.
TESTED = (*RULES.skills, *RULES.abilities, *PROVISIONAL_SKILLS)
_CHOICES = (
    Field("skill", "Skill or ability", TESTED, required=True, giving_way=PROVISIONAL_SKILLS),
    Field("difficulty", "Difficulty", RULES.difficulties),
    Field("rank", "Rank, if not known", RANKS),
)


def at_difficulty(check: Check, difficulty: str) -> Check:
    return check.modified(-RULES.difficulties.index(difficulty), difficulty)


def verdict(roll: Roll) -> Verdict:
    remark = " (critical)" if rolls.grade(roll).startswith("critical") else ""
    return Verdict(rolls.has_passed(roll), f"{rolls.total(roll)}{remark}", rolls.graded(roll))


class SentiusChecks(Checks):
    usage = "SKILL [MODIFIER]"
    about = "The rank die, its bonus and the Grit die: 12 succeeds, 16 is a critical, and 8 or less a critical failure."
    about += " The skills listed after the abilities are provisional."

    def fields(self, state: State) -> tuple[Field, ...]:
        return (_CHOICES[0], rolls.MODIFIER, *_CHOICES[1:], rolls.SHIFT)

    def read(self, state: State, options: Mapping[str, str]) -> dict[str, str]:
        Check(UNTRAINED).as_the_host_says(options)  # This refuses a bad number.
        given = (field for field in _CHOICES if field.required or field.key in options)
        return {**options, **{field.key: pick(field.key, options.get(field.key, ""), field.choices) for field in given}}

    def subject(self, asked: Mapping[str, str]) -> str:
        return asked["skill"]

    def goal(self, asked: Mapping[str, str]) -> str:
        return f" ({asked['difficulty']})" if "difficulty" in asked else ""

    def roll(self, state: State, combatant: Combatant, asked: Mapping[str, str]) -> Roll:
        skill = asked["skill"]
        check = at_difficulty(fighter.check(state, combatant, skill), asked.get("difficulty", RULES.difficulties[0]))
        if skill in SKILLS and missing.lacks(combatant, skill):
            if "rank" not in asked:
                return Roll(combatant.id, roll_call.PURPOSE, check.grit, 0, locked=True, tally="each")
            check = replace(check, rank=asked["rank"])
        return check.as_the_host_says(asked).roll(combatant.id, roll_call.PURPOSE)

    def with_bonus(
        self, state: State, roll: Roll, asked: Mapping[str, str], bonus: int
    ) -> tuple[int | None, dict[str, Any]]:
        check = CheckRoll.of(roll)
        own = Check(check.rank).bonus
        return own, {"bonus": check.bonus + bonus - own}

    def judge(self, roll: Roll, asked: Mapping[str, str]) -> Verdict:
        if rolls.awaits_rank(roll):
            return Verdict(None, "(rank to come)", "the rank is still to be given")
        return verdict(roll)

    def concluded(self, context: Context, roll: Roll, asked: Mapping[str, str]) -> Events:
        state = context.state
        if not rolls.awaits_rank(roll):
            yield from fighter.use_support(state, roll)
            return
        # One exchange serves all whose rank is missing, so that they then roll together.
        same = (each for each in state.exchanges.values() if each.kind == RANK and UnrankedCall.of(each).asked == asked)
        waiting = next(same, Exchange(state.next_id, RANK, aside=True, data=UnrankedCall(dict(asked), []).stored()))
        yield ExchangeSet(_asking(state, waiting, [*UnrankedCall.of(waiting).whom, roll.who]))


def _asking(state: State, exchange: Exchange, whom: Sequence[int]) -> Exchange:
    call = UnrankedCall(UnrankedCall.of(exchange).asked, list(dict.fromkeys(whom)))
    skill, everyone = call.asked["skill"], (state.combatants[who] for who in call.whom)
    lacking = missing.one_of_each_kind(each for each in everyone if missing.lacks(each, skill))
    return missing.VALUES.ask(state, call.into(replace(exchange, questions=())), [(each.id, skill) for each in lacking])


def review(state: State, exchange: Exchange) -> Exchange | None:
    whom = [who for who in UnrankedCall.of(exchange).whom if who in state.combatants]
    if whom == UnrankedCall.of(exchange).whom:
        return exchange
    return _asking(state, exchange, whom) if whom else None


def summarise(state: State, exchange: Exchange) -> Summary:
    about = "The answer is kept. To give everyone one rank for one check, cancel, and call it again with that rank."
    return Summary(f"The {UnrankedCall.of(exchange).asked['skill']} check needs a rank", about)


def call_again(context: Context, exchange: Exchange) -> Events:
    return exchanges.call_roll(context, UnrankedCall.of(exchange).whom, UnrankedCall.of(exchange).asked)
