"""Steps 4 to 6 of an attack: the two rolls, the net, and what the chart makes of it."""

from dataclasses import replace

from rollkeeper.core.combatants import effects
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange, Question, Roll
from rollkeeper.core.model.events import ExchangeSet, Tallied
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.jorunis import answers, charts, fighter, injuries, needs, rolls, tables
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.needs import MISSING, Need
from rollkeeper.systems.jorunis.rolls import Result
from rollkeeper.systems.jorunis.tables import AIM_MODIFIERS, IGNORE, House
from rollkeeper.systems.jorunis.wounds import MOST_DICE


def first_step(state: State, blow: Blow, *, weaves: bool) -> ExchangeSet:
    is_held = fighter.condition(state, blow.target, fighter.HOLD, blow.by) is not None
    if blow.action == steps.THROW or (blow.action == steps.GRAPPLE and is_held):
        return _contest(state, blow)
    if not weaves:
        return _ask_the_rolls(state, blow)
    attacker = Fighter.at(state, blow.by)
    skill = attacker.skill(blow.skill)
    under = None if skill is None else skill - blow.penalty
    why = f"under {blow.skill} {'?' if skill is None else skill}{rolls.term(-blow.penalty, 'tricks')}"
    roll = rolls.d100(blow.by, "weave", why, under=under)
    return blow.ask_rolls(state, steps.WEAVE, roll, needs=needs.skill(attacker, blow.skill))


def woven(context: Context, blow: Blow, dice: list[int]) -> Events:
    attacker, [die] = Fighter.at(context.state, blow.by), dice
    under = (attacker.skill(blow.skill) or 0) - blow.penalty
    result = rolls.skill_result(die, under, House.of(context.state.rules))
    if result is Result.CRITICAL_SUCCESS:
        yield Tallied(blow.by, "critical")
    outcome = "takes shape" if result.succeeds else "fails"
    yield blow.log_line(f"{attacker.mention}'s {blow.weapon} {outcome}: {die} against {under}, a {result.value}.")
    if result.succeeds:
        yield _ask_the_rolls(context.state, blow)


def _modifiers(blow: Blow) -> str:
    return rolls.term(AIM_MODIFIERS[blow.aim], blow.aim) + rolls.term(blow.modifier, "modifier")


def _value(blow: Blow, skill: int) -> int:
    return rolls.defence_value(skill) if blow.defence_value is None else blow.defence_value


def _the_rolls(state: State, blow: Blow) -> tuple[list[Roll], list[Need]]:
    attacker, target = Fighter.at(state, blow.by), Fighter.at(state, blow.target)
    skill = attacker.skill(blow.skill)
    owed = [rolls.d100(blow.by, "attack", f"+ {blow.skill} {'?' if skill is None else skill}{_modifiers(blow)}")]
    missing = needs.skill(attacker, blow.skill)
    if blow.defence != IGNORE:  # JOR-5
        guard = target.skill(blow.defence_skill)
        under = blow.defence_value if guard is None else _value(blow, guard)
        why = [blow.defence if guard is None else f"{blow.defence} {guard}"]
        if under is not None:
            why.append(f"under {under}")
        if not target.combatant.meter(fighter.DEFENCE).value:
            why.append("an extra defence")
        owed.append(rolls.d100(blow.target, "defence", *why, under=under))
        missing += needs.skill(target, blow.defence_skill)
    return owed, missing


def _ask_the_rolls(state: State, blow: Blow) -> ExchangeSet:
    owed, missing = _the_rolls(state, blow)
    return blow.ask_rolls(state, steps.ROLLS, *owed, needs=missing)


def asked_again(state: State, blow: Blow, old: Exchange) -> Exchange:
    """Updates the open rolls after a change of defence or of a sheet. Dice and answers that are in are kept."""
    owed, missing = _the_rolls(state, blow)
    for index, was in enumerate(old.rolls[: len(owed)]):
        owed[index] = replace(owed[index], dice=was.dice, result=was.result, from_chat=was.from_chat)
    return MISSING.ask(state, blow.into(old.with_rolls(tuple(owed))), missing)


def rolled(context: Context, blow: Blow, dice: list[int]) -> Events:
    """Takes the first two dice, or one more die of an open-ended roll."""
    attack, *defence = dice
    blow.attack_dice.append(attack)
    blow.defence_die = next(iter(defence), blow.defence_die)
    if rolls.is_open(blow.attack_dice, House.of(context.state.rules)):
        way = "subtracted" if blow.attack_dice[0] in rolls.LOW else "added"
        again = rolls.d100(blow.by, "attack", f"{attack} is open-ended, so this is {way}")
        yield blow.ask_rolls(context.state, steps.OPEN_END, again)
        yield blow.log_line(
            f"{attack} is open-ended: {context.state.mention(blow.by)} rolls again, and it is {way}.", "dice"
        )
    else:
        yield from _net(context, blow)


def pay_for_defence(context: Context, blow: Blow) -> Events:
    """Spends the target's defence and notes what it allows, whether the attack hits or misses."""
    target = Fighter.at(context.state, blow.target)
    if blow.defence == IGNORE:
        return
    if target.combatant.meter(fighter.DEFENCE).value:
        yield from blow.cost.pay(target.combatant, fighter.DEFENCE)
    else:  # JOR-8
        yield blow.log_line(f"{target.mention} has defended already this round: this defence is an extra one.", "note")
    if opening := {tables.COUNTERSTRIKE: fighter.MAY_RETURN, tables.GRAPPLE: fighter.MAY_HOLD}.get(blow.defence):
        yield from target.forget(opening)  # Cancelling must not bring back what an earlier defence allowed.
        yield from blow.cost.set_fact(target.combatant, opening, blow.by)


def _net(context: Context, blow: Blow) -> Events:
    state = context.state
    attacker, target = Fighter.at(state, blow.by), Fighter.at(state, blow.target)
    skill = attacker.skill(blow.skill) or 0
    attack = rolls.open_total(blow.attack_dice) + skill + AIM_MODIFIERS[blow.aim] + blow.modifier
    working = f"{rolls.open_working(blow.attack_dice)} + skill {skill}{_modifiers(blow)}"
    share, defended = 0, f"{target.mention} does not defend"
    yield from pay_for_defence(context, blow)
    if blow.defence != IGNORE:
        guard = target.skill(blow.defence_skill) or 0
        result = rolls.skill_result(blow.defence_die, _value(blow, guard), House.of(state.rules))
        share = rolls.defence_share(result, guard)
        defended = f"{target.mention}'s {blow.defence} is a {result.value} "
        defended += f"({blow.defence_die} against {_value(blow, guard)}) and takes off {share}"
        if result is Result.CRITICAL_SUCCESS:
            yield Tallied(target.id, "critical")
    blow.net = attack - share
    yield blow.log_line(f"{attacker.mention}'s attack is {attack} ({working}). {defended}: net {blow.net}.")
    if (row := charts.Charts.of(state).attack_row(blow.chart, blow.net)) is None:
        if (kept := answers.find(context, key := answers.attack_key(blow))) is None:
            yield ask_the_chart(state, blow)
            return
        yield answers.recalled(blow, key, kept)
        row = answers.attack_row(kept)
    if row.note:
        yield blow.log_line(f"The chart adds: {row.note}")
    yield from hold(context, blow) if row.result == charts.HOLD else hit_or_miss(context, blow, row.dice)


def ask_the_chart(state: State, blow: Blow, *, is_hit: bool = False) -> ExchangeSet:
    key = "A hit" if is_hit else f"Net {blow.net} on the {blow.chart} chart"
    return blow.ask(state, steps.CHART, Question(f"{key}: how many d6? (0 is a miss.)", "number"))


def chart_answered(context: Context, blow: Blow, dice: int) -> Events:
    yield from answers.keep_attack(context, blow, f"{dice}d6" if dice else charts.MISS)
    yield from hit_or_miss(context, blow, dice)


def read_dice(answer: str) -> int:
    return names.whole_number(answer, "The number of d6", 0, MOST_DICE)


def needs_dice(blow: Blow) -> bool:
    """Says whether a hit goes on to injure."""
    return not blow.effect and blow.action not in (steps.KNOCKBACK, steps.TRIP)


def hit_or_miss(context: Context, blow: Blow, dice: int) -> Events:
    """Applies the chart's result, in which no dice means a miss."""
    state = context.state
    attacker, target = state.mention(blow.by), state.mention(blow.target)
    if not dice:
        yield blow.log_line(f"{attacker} misses {target}.")
        return
    yield Tallied(blow.by, "hit")
    if blow.effect:
        yield from fighter.add_condition(state, blow.target, blow.effect)
        yield blow.log_line(f"{attacker}'s {blow.weapon} hits {target}: {blow.effect}.")
    elif needs_dice(blow):
        yield blow.log_line(f"{attacker} hits {target} for {dice}d6.")
        yield injuries.first_step(state, blow, dice)
    else:
        yield blow.log_line(f"{attacker} hits {target}, so a stat contest decides.")
        yield _contest(state, blow)


def hold(context: Context, blow: Blow) -> Events:
    yield from fighter.add_condition(context.state, blow.target, fighter.HOLD, blow.by)
    yield blow.log_line(f"{context.state.mention(blow.by)} has a hold on {context.state.mention(blow.target)}.")


def _contest(state: State, blow: Blow) -> ExchangeSet:
    prompt = f"Does {state.name(blow.by)} win the stat contest?"
    return blow.ask(state, steps.CONTEST, Question(prompt, "choice", ("yes", "no")))


def decide_contest(context: Context, blow: Blow, won: bool) -> Events:
    state = context.state
    attacker, target = state.mention(blow.by), state.mention(blow.target)
    if not won:
        yield blow.log_line(f"{target} wins the contest against {attacker}.")
    elif blow.action == steps.GRAPPLE:
        yield blow.log_line(f"{attacker} wins the grapple with {target}. The host says what comes of it.")
    elif blow.action == steps.THROW:
        yield from fighter.add_condition(state, blow.target, fighter.PRONE)
        yield blow.log_line(f"{attacker} throws {target}, who is prone.")
        if held := fighter.condition(state, blow.target, fighter.HOLD, blow.by):
            yield from effects.end(state, held)
    else:
        yield blow.log_line(f"{target} is {'tripped' if blow.action == steps.TRIP else 'knocked back'}, and unhurt.")
        blow.gives_advantage = True
        yield from injuries.finish(context, blow)
