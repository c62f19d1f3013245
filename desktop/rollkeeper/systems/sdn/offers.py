"""The buttons that put SDN's own commands a click away."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Field, Offer
from rollkeeper.core.ruleset.words import quote
from rollkeeper.kit import open_exchanges
from rollkeeper.systems.sdn import attacks, complications, declining, rolls, tables
from rollkeeper.systems.sdn.complications import Complication

_NOTE = Field("note", "What goes wrong")
_LONGEST_LABEL = 18


def _decline_offer(state: State, who: int) -> Offer:
    name = state.name(who)
    return Offer(f"{name} declines", "cancel", f"decline {quote(name)}", "A failure, with no complication.")


def _kept_offer(state: State, complication: Complication) -> Offer:
    label = f"#{complication.number} {complication.note or state.name(complication.who)}"
    label = label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1].rstrip()}…"
    tip = f"Spring this complication now.\n{complication.title(state)}"
    return Offer(label, "bomb", f"spring {complication.number}", tip)


def offers(state: State) -> list[Offer]:
    """Lists the buttons. Complications are left out while dice are owed, to leave room for the roll."""
    found: list[Offer] = []
    asking = state.blocking
    waiting = [] if asking else complications.pending(state)
    if asking and any(rolls.is_check(roll) and roll.owed for roll in asking.rolls):
        tip = "It takes the place of any earlier modifier."
        modify = Offer("Modify T…", "plus_minus_variant", "mod", tip, (Field("by", "Modifier to T"),))
        found += open_exchanges.aimed_at(state, asking, [modify])
    if waiting and waiting[0].status == "new":
        newest = waiting.pop(0)
        tip = f"Complication {newest.title(state)}"
        found += [
            Offer("Spring it…", "bomb", f"spring {newest.number}", tip, (_NOTE,)),
            Offer("Keep it…", "archive_outline", f"keep {newest.number}", tip, (_NOTE,)),
        ]
    hits = declining.villainous_hits(state)
    able = [attacks.Hit.of(hit).cast[0] for hit in hits if attacks.brings_complication(state, hit)]
    able += [each.who for each in declining.villainous_checks(state)]
    found += [_decline_offer(state, who) for who in dict.fromkeys(able)]
    return found + [_kept_offer(state, each) for each in sorted(waiting, key=lambda each: not each.note)]


def personal_offers(combatant: Combatant) -> list[Offer]:
    name = quote(combatant.name)
    return [
        Offer("Move…", "run", f"{name}: move", "The Dispatcher judges reach.", (Field("band", "To", tables.BANDS),)),
        Offer("Take damage…", "heart_minus", f"damage {name}", "Without an attack.", (Field("amount", "Damage"),)),
    ]
