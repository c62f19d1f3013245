"""The buttons that the window offers for reactions, as they become legal."""

from collections.abc import Iterator
from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Field, Offer
from rollkeeper.core.ruleset.words import quote
from rollkeeper.kit import open_exchanges
from rollkeeper.systems.sonder import abilities, actions, commands, deeds, defending, distances, legality, sheet
from rollkeeper.systems.sonder.rolls import PoolData
from rollkeeper.systems.sonder.tables import PREPARE, UNIVERSAL, Ability


def _reaction(
    state: State, actor: Combatant, ability: Ability, target: Combatant | None, *, prepared: bool = False
) -> Iterator[Offer]:
    unpaid = None if prepared else legality.cost_refusal(actor, ability)
    if unpaid or legality.refusal(state, actor, ability):
        return
    if target and legality.target_refusal(state, actor, ability, target):
        return
    line = f"react {quote(actor.name)} {quote(PREPARE.name if prepared else ability.name)}"
    label = f"{actor.name}: {'prepared ' if prepared else ''}{ability.name}"
    if target:
        line, label = f"{line} {quote(target.name)}", f"{label} on {target.name}"
    tip = f"For when {actor.facts[sheet.PREPARED]['trigger']}" if prepared else ability.text
    tip += actions.reach_text(state, actor, ability)
    yield Offer(label, ability.glyph, line, tip, actions.fields(actor, ability))


def _during_an_exchange(state: State) -> Iterator[Offer]:
    for roll in state.blocking.rolls if state.blocking else ():
        roller = state.combatants[roll.who]
        yield from _reaction(state, roller, UNIVERSAL["Shield Block"], None)
        yield from _reaction(state, roller, UNIVERSAL["Targeted Strike"], None)
        for pool in sheet.loadout(roller).defenses() if defending.open_roll(state, roller) else ():
            if pool.sub != PoolData.of(roll).sub and defending.switched(state, roll, pool.sub):
                size = "" if pool.unsized else f" ({names.counted(pool.dice, 'die', 'dice')})"
                line = f"defend {quote(roller.name)} {pool.sub}"
                yield Offer(f"{roller.name}: {pool.sub}{size}", "shield_outline", line, f"Defend with {pool.name}")


def _on_anothers_turn(state: State, actor: Combatant, current: Combatant) -> Iterator[Offer]:
    """Offers someone's own and prepared reactions against whoever's turn it is. Any other target can be typed."""
    loadout = sheet.loadout(actor)
    own = [(each, False) for each in loadout.character.own_abilities if legality.is_reaction(each) and state.blocking]
    if ability := abilities.prepared(actor):
        own.append((ability, True))
    for ability, prepared in own:
        if usable := loadout.abilities.get(ability.name):
            target = current if legality.takes_target(usable) else None
            yield from _reaction(state, actor, usable, target, prepared=prepared)


def _move(state: State, mover: Combatant) -> Iterator[Offer]:
    if (speed := commands.blocks_left(state, mover)) and not sheet.is_down(mover):
        line = f"{quote(mover.name)}: move" if state.in_phase else "move"
        asked = tuple(
            Field(commands.new_distance_key(other), f"New distance to {other.name} (was {blocks})")
            for other, blocks in distances.known(state, mover)
            if other.side != mover.side
        )
        yield Offer(f"{mover.name}: Move", "shoe_print", line, f"Up to {speed} blocks", asked)


def _opportunity(state: State, actor: Combatant, mover: Combatant) -> Iterator[Offer]:
    """Offers it only if it is legal, where the distances are known. Otherwise the button states the condition."""
    strike = sheet.loadout(actor).strike()
    start, end = distances.before_the_move(mover, actor), distances.between(mover, actor)
    for offer in _reaction(state, actor, UNIVERSAL["Attack of Opportunity"], mover):
        if start is not None and end is not None:
            if distances.provokes(strike, mover, start, end):
                yield replace(offer, line=f"{offer.line} from={start} to={end}", fields=())
            continue
        reach = f"range {strike.weapon.range}" if strike.weapon else "range"
        can_enter = distances.outreaches(strike, mover)
        label = f"{offer.label}, if they {'left or entered' if can_enter else 'left'} {reach}"
        if start is None:
            yield replace(offer, label=label)
        elif can_enter or strike.weapon is None or start <= strike.weapon.range:
            yield replace(offer, label=label, line=f"{offer.line} from={start}", fields=offer.fields[1:])


def _after_an_action(state: State, current: Combatant) -> Iterator[Offer]:
    """Offers the Swift Strike that someone has earned, and the reactions to their move."""
    others = [each for each in state.lineup() if each is not current]
    for enemy in others if current.facts.get(sheet.SWIFT) else ():
        yield from _reaction(state, current, UNIVERSAL["Swift Strike"], enemy)
    if current.facts.get(sheet.MOVING):
        for other in others:
            yield from _opportunity(state, other, current)
        for other in others:
            yield from _reaction(state, other, UNIVERSAL["Reposition"], current)


def _current(state: State, acting: list[Combatant]) -> Combatant:
    """Picks whom the buttons are about: the owner of the open exchange, or else the first who is still to act."""
    owner = next((roll.who for roll in state.blocking.rolls), None) if state.blocking else None
    return min(acting, key=lambda each: (each.id != owner, sheet.is_down(each), not each.meter("action").value))


def offers(state: State) -> list[Offer]:
    found = open_exchanges.aimed_at(state, state.blocking, _during_an_exchange(state)) if state.blocking else []
    if not (acting := [state.combatants[who] for who in state.acting]):
        return found
    current, open_now = _current(state, acting), open_exchanges.in_play(state)
    rolling = dict.fromkeys(roll.who for exchange in open_now for roll in exchange.rolls)
    for who in rolling:  # A block cannot wait for its attack to reach the head of the queue.
        blocks = _reaction(state, state.combatants[who], UNIVERSAL["Shield Block"], None)
        found += [block for block in blocks if all(block.label != each.label for each in found)]
    if state.blocking is None:
        found += _move(state, current)
    for each in acting:
        if state.blocking is None or (state.in_phase and each.id not in rolling):
            found += _after_an_action(state, each)
    others = (each for each in state.lineup() if each is not current)
    return found + [offer for other in others for offer in _on_anothers_turn(state, other, current)]


def personal_offers(combatant: Combatant) -> list[Offer]:
    height = Field("blocks", "Blocks fallen")
    fall = Offer("Fall…", "arrow_down_bold", f"fall {quote(combatant.name)}", fields=(height,))
    return [*deeds.offers(combatant), fall]
