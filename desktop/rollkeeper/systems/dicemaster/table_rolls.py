"""Making a table's roll, and applying the band that it falls in. An amount in dice is a second exchange."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.notation import Notation
from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.events import ExchangeSet, Logged, Tallied
from rollkeeper.core.model.payload import Payload
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.dicemaster import rolls, sheet, table_lines, tables, wounds
from rollkeeper.systems.dicemaster.bands import ATTACK, DEFEND, Amount, Band, Table

AMOUNTS = "amount"  # This is the kind of the second exchange.
MOST_COUNTERS = 20  # DM-7


@dataclass
class Use(Payload):
    lines: str  # These are the table's own, so that the roll outlasts the table's removal.
    actor: int
    aimed_at: int | None
    roller: int  # A player who defends is the roller, and the NPC is then the table's `target`.
    trait: str = ""
    dc: int = 0
    counters: int = 0  # This many counterattacks have led to this roll.
    overruled: bool = False  # The host let it begin although someone in it was down.
    number: int = 0  # The dice of an amount remember the number that was looked up, and its band.
    band: int = 0

    @property
    def table(self) -> Table:
        return next(iter(table_lines.read(self.lines).rolls.values()))

    @property
    def other(self) -> int | None:
        return self.aimed_at if self.roller == self.actor else self.actor

    @property
    def cast(self) -> tuple[int, ...]:
        return (self.actor,) if self.aimed_at is None else (self.actor, self.aimed_at)

    @property
    def is_attack(self) -> bool:
        return self.table.name == ATTACK or self.roller != self.actor

    @property
    def must_stand(self) -> tuple[int, ...]:
        """Lists those whose fall ends the roll. Only healing can be aimed at the fallen."""
        return self.cast[:1] if self.table.only_heals and not self.is_attack else self.cast

    @property
    def struck(self) -> tuple[int, ...]:
        """Lists whom the roll attacks. One that cannot harm its target is no attack."""
        can_harm = any(band.target and band.target.sign < 0 for band in self.table.bands)
        return self.cast[1:] if self.is_attack or can_harm else ()

    def title(self, state: State) -> str:
        actor, target = state.mention(self.actor), "" if self.aimed_at is None else state.mention(self.aimed_at)
        if self.is_attack and not self.trait:
            return f"{actor} {'counterattacks' if self.counters else 'attacks'} {target}"
        return f"{actor} uses {self.trait or self.table.title}{f' on {target}' if target else ''}"


def attack_table(state: State, actor: Combatant, target: Combatant) -> tuple[Table | None, Combatant]:
    """Returns the table for an attack, and who rolls on it."""
    known = tables.in_force(state.rules).rolls
    if target.is_player and not actor.is_player and DEFEND in known:
        return known[DEFEND], target
    return known.get(ATTACK), actor


def _difficulty(state: State, other: Combatant | None) -> int | None:
    if other is not None and sheet.DC in other.sheet:
        return int(other.sheet[sheet.DC])
    return tables.in_force(state.rules).dc


def new_exchange(state: State, use: Use, options: Mapping[str, str]) -> Exchange:
    table, roller, other = use.table, state.combatants[use.roller], state.combatants.get(use.other or 0)
    added, why = rolls.Added(extra=names.whole_number(options.get("bonus", "0"), "The bonus")), ""
    if "skill" in options:
        skill = names.pick(f"skill of {roller.name}'s called", options["skill"], list(sheet.skills(roller)))
        added.skill = sheet.skills(roller)[skill]
        why = f"{skill} {added.skill:+}"
    owed = [rolls.make(roller.id, table.name, table.dice or sheet.dice_box(roller), added, (why,) if why else ())]
    if table.against == "roll":
        if other is None or other is roller:
            raise Refusal(f"{table.title} is rolled against someone else, so it needs a target.")
        owed.append(rolls.make(other.id, "defense", table.dice or sheet.dice_box(other)))
    elif table.against == "dc":
        if (dc := _difficulty(state, other)) is None:
            raise Refusal(f"{table.title} is rolled against a difficulty, and none is set. Give one, as in `dc 12`.")
        use = replace(use, dc=dc)
    return Exchange(state.next_id, rolls.COUNTER if use.counters else rolls.TABLE_ROLL, tuple(owed), data=use.stored())


def begin(context: Context, exchange: Exchange) -> Events:
    yield ExchangeSet(exchange)
    if not context.quiet:
        use = Use.of(exchange)
        yield Logged(f"{use.title(context.state)}.", "action", use.cast)


def review(state: State, exchange: Exchange) -> Exchange | None:
    """Drops an attack on or by the fallen, and lets an open roll follow the host's changes to its bands or its DC."""
    use = Use.of(exchange)
    if any(who not in state.combatants for who in use.cast):
        return None
    if exchange.kind == AMOUNTS:
        return exchange
    old = use.table
    if not use.overruled and _anyone_down(state, use.must_stand):
        return None
    new = tables.in_force(state.rules).rolls.get(old.name)
    if new is not None and (new.dice, new.against) == (old.dice, old.against):
        use.lines = table_lines.of_table(new)
    if old.against == "dc" and (dc := _difficulty(state, state.combatants.get(use.other or 0))) is not None:
        use.dc = dc
    return use.into(exchange)


def _anyone_down(state: State, whom: Sequence[int]) -> bool:
    return any(sheet.is_down(state.combatants[who]) for who in whom)


def looked_up(exchange: Exchange) -> int:
    own, *opposing = map(rolls.total, exchange.rolls)
    return own - sum(opposing) - Use.of(exchange).dc


def working(exchange: Exchange) -> str:
    use, (own, *opposing) = Use.of(exchange), map(rolls.working, exchange.rolls)
    if use.table.against == "dc":
        return f"{own} against DC {use.dc}"
    return " against ".join((own, *opposing))


def resolve(context: Context, exchange: Exchange) -> Events:
    use = Use.of(exchange)
    use.number = looked_up(exchange)
    whose = "" if use.roller == use.actor else ", who defends"
    opening = "" if context.quiet else f"{use.title(context.state)}{whose} ({working(exchange)})."
    yield from _enter_band(context, use, use.table.band_for(use.number), opening)


def rule_on(context: Context, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
    """Settles a roll by the host's word. A hit is the mildest band that changes the target's HP (DM-8)."""
    state, use = context.state, Use.of(exchange)
    if use.aimed_at is None:
        raise Refusal("This roll has no target, so nobody can be hit or missed.")
    if strangers := [each.name for each in hit if each.id != use.aimed_at]:
        raise Refusal(f"The roll is aimed at {state.name(use.aimed_at)}, not {strangers[0]}.")
    band = None
    if hit:
        amounts = {each: each.target if use.roller == use.actor else each.own for each in use.table.bands}
        sizes = {
            each: amount.size
            for each, amount in amounts.items()
            if amount and amount.size not in ("roll", 0) and (amount.sign < 0 or not use.is_attack)
        }
        if exchange.kind == AMOUNTS or not sizes:
            raise Refusal("How much this does rests on the dice. Type them, or `cancel` and correct HP with `hp`.")
        band = min(sizes, key=lambda each: _weight(sizes[each]))
        use.number = min((abs(end) for end in (band.span.low, band.span.high) if end is not None), default=0)
    yield from _enter_band(context, use, band, f"{use.title(state)} (the host's call).")


def _weight(size: int | Notation | str) -> float:
    if isinstance(size, Notation):
        return size.count * (size.sides + 1) / 2 + size.bonus
    return float("inf") if isinstance(size, str) else size


def _amounts(use: Use, band: Band) -> list[tuple[int, Amount]]:
    """Lists whose HP a band changes. With no target, healing goes to the roller and harm to nobody (DM-9)."""
    found = []
    if band.target and (use.other is not None or band.target.sign > 0):
        found.append((use.other or use.roller, band.target))
    if band.own:
        found.append((use.roller, band.own))
    return found


def _enter_band(context: Context, use: Use, band: Band | None, opening: str) -> Events:
    state = context.state
    if band is not None and band.say:
        opening += f" {band.say}" if band.say[-1] in ".!?…" else f" {band.say}."
    amounts = _amounts(use, band) if band else []
    owed = tuple(
        rolls.make(use.roller, "damage" if a.sign < 0 else "healing", a.size, rolls.Added(table=use.table.name))
        for _, a in amounts
        if isinstance(a.size, Notation)
    )
    if owed or not amounts:
        is_empty = band is None or not (amounts or band.say or band.counter)
        ending = (" No damage." if use.is_attack else " Nothing happens.") if is_empty else ""
        yield Logged(opening + ending, "result", use.cast)
    if band is not None and owed:
        data = replace(use, band=use.table.bands.index(band)).stored()
        yield ExchangeSet(Exchange(state.next_id, AMOUNTS, owed, data=data))
    elif band is not None:
        yield from _apply(context, use, band, [], opening)


def resolve_amounts(context: Context, exchange: Exchange) -> Events:
    use = Use.of(exchange)
    yield from _apply(context, use, use.table.bands[use.band], [max(0, rolls.total(r)) for r in exchange.rolls], "")


def _apply(context: Context, use: Use, band: Band, thrown: list[int], opening: str) -> Events:
    state = context.state
    for who, amount in _amounts(use, band):
        size: int | None = None
        if isinstance(amount.size, Notation):
            size = thrown.pop(0)
        elif isinstance(amount.size, int):
            size = amount.size
        elif amount.size == "roll":
            size = abs(use.number)
        cause = use.actor if who == use.roller and amount.sign < 0 else use.roller  # A failed defense is a hit.
        if size != 0 and (amount.sign > 0 or who != cause):
            yield Tallied(cause, "heal" if amount.sign > 0 else "hit")
        yield from wounds.change(context, state.combatants[who], amount.sign, size, opening)
        opening = ""
    if band.counter and use.other not in (None, use.roller) and not _anyone_down(state, use.cast):
        yield from _counter(context, state.combatants[use.other or 0], state.combatants[use.roller], use.counters + 1)


def _counter(context: Context, actor: Combatant, target: Combatant, counters: int) -> Events:
    table, roller = attack_table(context.state, actor, target)
    try:
        if table is None:
            raise Refusal("There is no attack roll.")
        if counters > MOST_COUNTERS:
            raise Refusal(f"A chain ends after {MOST_COUNTERS}.")
        use = Use(table_lines.of_table(table), actor.id, target.id, roller.id, counters=counters)
        exchange = new_exchange(context.state, use, {})
    except Refusal as refusal:  # The roll that earned the counterattack must still stand.
        yield Logged(f"{actor.mention} cannot counterattack. {refusal}", "note", (actor.id,), secret=True)
    else:
        yield from begin(context, exchange)
