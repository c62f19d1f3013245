"""Call and Remind: who has to do something now, and exactly what they type."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.app.host.public_names import PublicNames, everyone
from rollkeeper.core.combatants import mobs
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import ANNOUNCED, Combatant, Exchange, Roll
from rollkeeper.core.model.events import ExchangeSet
from rollkeeper.core.model.state import State
from rollkeeper.core.play import actions, declarations, engine, exchanges
from rollkeeper.core.rolls import roll_call
from rollkeeper.core.ruleset import defaults
from rollkeeper.core.ruleset.system import ATTACK, Context, Events, RuleSystem
from rollkeeper.core.turns import initiative, whose_turn

_MOST_TARGETS_TRIED = 8
_MOST_NAMED = 4
_KEPT = {"normal": "", "advantage": ", highest counts", "disadvantage": ", lowest counts"}


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def to_type(roll: Roll, system: RuleSystem) -> str:
    """Says what a player types for a roll, or for the rest of it, as in `/roll 20 twice, highest counts`."""
    if command := system.dice.chat_command(roll):
        return command
    if roll.unsized or not roll.owed_sizes:
        return f"your {system.dice.describe(roll)}"
    commands = Counter(f"/roll {sides}" for sides in roll.owed_sizes)
    typed = " and ".join(command + _times(count) for command, count in commands.items())
    return typed + (" more" if roll.dice and roll.owed > 1 else " again" if roll.dice else "") + _kept(roll)


def _kept(roll: Roll) -> str:
    return _KEPT[roll.mode] if roll.tally == "kept" and roll.count > 1 else ""


def _with_reasons(roll: Roll, system: RuleSystem, reasons: Sequence[str] = ()) -> str:
    """Adds what the system says of a roll beyond its dice, such as the number to beat."""
    described, typed = system.dice.describe(roll), to_type(roll, system)
    is_plain = described == defaults.describe_dice(roll) or described in typed
    notes = [*reasons] if is_plain else [described, *reasons]
    return typed + (f" ({', '.join(notes)})" if notes else "")


def _owed(rolls: Iterable[Roll], public: PublicNames) -> list[Roll]:
    return [roll for roll in rolls if roll.owed and public.is_seen(roll.who)]


def _players_rolls(public: PublicNames) -> list[Roll]:
    rolls = _owed((roll for _, _, roll in public.state.owed_rolls()), public)
    return [roll for roll in rolls if public.state.combatants[roll.who].is_player]


def _players(public: PublicNames) -> list[Combatant]:
    """Lists the players who are standing and present."""
    state = public.state
    able = (c for c in state.lineup() if whose_turn.takes_turns(state, public.system, c))
    return [c for c in able if c.is_player and public.is_seen(c.id)]


def _grouped(typed: Mapping[int, str], public: PublicNames, *, is_for_all: bool) -> list[str]:
    """Says what each types. Where all are meant, those who roll as most do are not named."""
    groups: dict[str, list[str]] = {}
    for who, command in typed.items():
        groups.setdefault(command, []).append(public.name(who))
    usual = max(groups, key=lambda command: len(groups[command]), default="")
    told = {command: f"{everyone(people)}: {command}." for command, people in groups.items()}
    if is_for_all and groups and len(groups[usual]) > _MOST_NAMED:
        del told[usual]
        told[usual] = f"Everyone else: {usual}." if told else f"Everyone: {usual}."
    return list(told.values())


def group_roll(public: PublicNames, exchange: Exchange, *, reminder: bool) -> list[str]:
    """Asks for initiative or a roll call."""
    state, system = public.state, public.system
    if exchange.kind == roll_call.KIND:
        asked = roll_call.Call.of(exchange).asked
        if roll_call.Call.of(exchange).secret:
            return []
        what = system.checks.subject(asked) + system.checks.goal(asked)
    else:
        what = "again for the tie" if exchange.kind == initiative.TIEBREAK else "initiative"
    owed = _owed(exchange.rolls, public)
    typed = {roll.who: to_type(roll, system) for roll in owed if state.combatants[roll.who].is_player}
    if not typed:
        return [f"Still to roll {what}: {everyone(public.name(roll.who) for roll in owed) or 'nobody'}."]
    is_for_all = not reminder and all(c.id in typed for c in _players(public))
    return [f"{'Still to roll' if reminder else 'Roll'} {what}.", *_grouped(typed, public, is_for_all=is_for_all)]


def who_is_next(public: PublicNames) -> str:
    """Says in one sentence who has to do something now, when they go one at a time."""
    state, system, hidden = public.state, public.system, public.view.hidden
    if state.in_phase:
        return ""
    exchange = state.blocking or initiative.open_exchange(state, initiative.FIRST, initiative.TIEBREAK)
    if exchange is not None:
        owed = _owed(exchange.rolls, public)
        if len(owed) > _MOST_NAMED:
            return f"Waiting on {names.listing((state.name(roll.who) for roll in owed), most=6)}."
        if owed:
            return f"Roll: {'; '.join(_request(roll, public) for roll in owed)}."
        return public.view.text(f"{exchanges.summarise(state, system, exchange).title}.")
    if whose_turn.winner(state, system) or state.actor is None:
        return ""
    is_over = whose_turn.is_spent(state, system) or state.turn in hidden
    lost = (c.id for c in state.combatants.values() if system.turns.is_lost(state, c))
    following = whose_turn.up_next(state, system, {*hidden, *lost}) if is_over else state.actor
    return f"Next: {following.name}." if following else ""


def _request(roll: Roll, public: PublicNames) -> str:
    roller = public.state.combatants[roll.who]
    return (
        f"{roller.name} {_with_reasons(roll, public.system) if roller.is_player else public.system.dice.describe(roll)}"
    )


def _attack_rolls(encounter: Encounter, public: PublicNames, actor: Combatant) -> list[Roll]:
    """Finds an attack's dice against each enemy by declaring it on a copy, so they are what will be asked for."""

    def no_dice(sides: int) -> int:
        raise Refusal("Rollkeeper rolls the dice.")

    state, found = public.state, list[Roll]()
    context = replace(encounter.context(state), roll_die=no_dice, previewing=True).acting_as(actor.id)
    # Where every target comes with a warning, the rules may still let the attack be rolled.
    enemies = (c.id for c in state.lineup() if c.side != actor.side and not public.is_down(c.id))
    legal = filter(public.is_seen, mobs.legal_targets(state, public.system, actor, ATTACK) or enemies)
    for target in mobs.one_of_each(state, map(state.combatants.__getitem__, legal))[:_MOST_TARGETS_TRIED]:

        def attack(trying: Context, who: int = target.id) -> Events:
            return actions.act(trying, ATTACK, who)

        try:
            events = engine.attempt(context, attack)
        except Refusal:
            continue
        rolls = (roll for event in events if isinstance(event, ExchangeSet) for roll in event.exchange.rolls)
        found += [roll for roll in rolls if roll.who == actor.id][:1]
    return found


def _by_target(ways: Iterable[str]) -> str:
    return " or, by target, ".join(way for way, _ in Counter(ways).most_common(2))


def _requests(public: PublicNames) -> Iterator[str]:
    """Says which players owe which rolls, and how often, as in `Roll defense (each time /roll 20): Aria twice.`"""
    groups: dict[tuple[str, str], Counter[int]] = {}
    for roll in _players_rolls(public):
        groups.setdefault((roll.purpose, to_type(roll, public.system)), Counter())[roll.who] += 1
    for (purpose, typed), counts in groups.items():
        people = everyone(public.name(who) + _times(count) for who, count in counts.items())
        yield f"Roll {purpose} ({'each time ' if max(counts.values()) > 1 else ''}{typed}): {people}."


def _undeclared(public: PublicNames) -> list[Combatant]:
    """Lists the players who have yet to say what they do. A proposal waits for the host, and not for them."""
    state = public.state
    waiting = {who for who, own in state.declarations.items() if any(d.exchange in state.exchanges for d in own)}
    waiting.update(declarations.proposals(state))
    able = whose_turn.to_act(state, public.system) if not whose_turn.winner(state, public.system) else []
    return [c for c in able if c.is_player and public.is_seen(c.id) and c.id not in waiting]


def reminder(public: PublicNames) -> list[str]:
    state = public.state
    if (asking := _group_exchange(state)) is not None:
        return group_roll(public, asking, reminder=True) if _owed(asking.rolls, public) else []
    people = [c.name for c in _undeclared(public)] if state.in_phase or not state.blocking else []
    told = [f"Say what you do: {everyone(people)}."] if people else []
    told += _requests(public)
    return ["Still waiting.", *told] if told else []


def _group_exchange(state: State) -> Exchange | None:
    """Returns the initiative or the roll call that everyone is waiting on."""
    if state.blocking is not None:
        return state.blocking if state.blocking.kind in initiative.KINDS else None
    return initiative.open_exchange(state, initiative.FIRST, initiative.TIEBREAK) or roll_call.open_call(state)


def _warnings(public: PublicNames, but: int | None = None) -> list[str]:
    """Tells of the effects that everyone should plan around, such as a wind-up."""
    holders: dict[str, list[str]] = {}
    for effect in public.state.effects.values():
        for who in effect.holders if ANNOUNCED in effect.tags else ():
            if who != but and public.is_seen(who) and not public.is_down(who):
                holders.setdefault(public.view.text(effect.name), []).append(public.name(who))
    return [f"{name}: {everyone(dict.fromkeys(people))}." for name, people in holders.items()]


def _phase(encounter: Encounter, public: PublicNames) -> Iterator[str]:
    state, system, people = public.state, public.system, _undeclared(public)
    able = [c for c in map(state.combatants.__getitem__, state.acting) if whose_turn.takes_turns(state, system, c)]
    seen = [c for c in able if public.is_seen(c.id)]
    yield f"{public.heading(state.round, state.combatants[state.acting[0]].side, (c.id for c in able))}!"
    yield from _warnings(public)
    if people:
        is_for_all = len(people) == len(_players(public)) > _MOST_NAMED
        yield "" if is_for_all else f"To act: {everyone(c.name for c in people)}."
        foes = (c for c in state.lineup() if c.side != people[0].side and not public.is_down(c.id))
        enemies = [public.enemy(c.id) for c in mobs.one_of_each(state, (c for c in foes if public.is_seen(c.id)))]
        yield f"Enemies: {', '.join(enemies)}." if enemies else ""
        typed = {c.id: _by_target(to_type(r, system) for r in _attack_rolls(encounter, public, c)) for c in people}
        yield "Say your action and target, then roll." if any(typed.values()) else "Say your action and target."
        yield from _grouped({who: how for who, how in typed.items() if how}, public, is_for_all=all(typed.values()))
    elif seen and not any(c.is_player for c in seen):
        yield f"Acting: {', '.join(public.enemy(c.id) for c in mobs.one_of_each(state, seen))}."
    elif seen and not _players_rolls(public):
        yield "No player is awaited."
    yield from _requests(public)


def _turn(encounter: Encounter) -> list[str]:
    ahead = encounter.preview(actions.make_ready)[0]
    public = PublicNames(ahead, encounter.system)
    if ahead.in_phase:
        return list(_phase(encounter, public))
    board = public.view.board(public.system)
    deck = f"On deck: {board.next.name}." if board.next else ""
    if board.turn is None or ahead.actor is None or ahead.turn in public.view.hidden:
        return [who_is_next(public) or deck]
    row = replace(board.turn, trackers=tuple(t for t in board.turn.trackers if not t.per_turn))
    counts = [f"{bar.label} {bar.reading}" for bar in row.styled("health") if bar.reading]
    counts += row.supplies if row.is_player else []
    effects = f"Effects: {', '.join(dict.fromkeys(badge.name for badge in row.badges))}." if row.badges else ""
    told = [f"{row.name}, your turn!" if row.is_player else f"{row.name}'s turn.", deck]
    told += [f"{', '.join(counts)}." if counts else "", effects, *_warnings(public, but=ahead.turn)]
    if ahead.blocking and (row.is_player or _players_rolls(public)):
        title = exchanges.summarise(ahead, public.system, ahead.blocking).title
        told += ["" if row.is_player else public.view.text(f"{title}."), who_is_next(public)]
    elif row.is_player and (rolls := _attack_rolls(encounter, public, ahead.actor)):
        ways = _by_target(_with_reasons(roll, public.system, roll.why) for roll in rolls)
        told.append(public.view.text(f"To attack: {ways}."))
    return told


def call(encounter: Encounter) -> list[str]:
    state, public = encounter.state, PublicNames(encounter.state, encounter.system)
    if (asking := _group_exchange(state)) is not None:
        has_begun = any(not roll.owed and state.combatants[roll.who].is_player for roll in asking.rolls)
        if told := group_roll(public, asking, reminder=has_begun):
            return told
    if state.in_phase:
        return [] if whose_turn.winner(state, public.system) else list(_phase(encounter, public))
    if state.blocking and len(_owed(state.blocking.rolls, public)) > _MOST_NAMED and _players_rolls(public):
        return list(_requests(public))
    return [who_is_next(public)] if state.blocking or not state.order else _turn(encounter)
