"""What the window offers: a turn's actions with what to ask about each, and reactions as they become legal."""

from collections.abc import Iterator

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Action, Field, Offer
from rollkeeper.core.ruleset.words import quote
from rollkeeper.systems.sonder import abilities, contests, defending, legality, sheet
from rollkeeper.systems.sonder.loadout import DEFENSES
from rollkeeper.systems.sonder.tables import A_DEFENSE, COSTS, PREPARE, UNIVERSAL, Ability

_DISTANCE, _YES_NO = Field("distance", "Distance"), ("no", "yes")


def _fields(actor: Combatant, ability: Ability) -> tuple[Field, ...]:
    loadout = sheet.loadout(actor)

    def how() -> Field:
        return Field("with", "With", tuple(strike.pool.sub for strike in loadout.strikes()))

    match ability.name:
        case "Inspiration":
            return _DISTANCE, Field("with", "With", ("Charisma", "Performance"))
        case "Sneak Attack":
            return _DISTANCE, how(), Field("notice", "May notice first", _YES_NO)
        case "Disarm":
            return _DISTANCE, Field("then", "Then", (contests.FLING, contests.TAKE))
        case "Sneak":
            return Field("distance", "Nearest hostile"), Field("watchers", "Who within 10 rolls")
        case "Draw Weapon":
            weapons = loadout.character.all_weapons
            light = tuple(name for name, weapon in weapons.items() if weapon.power == "light")
            return Field("weapon", "Draw", (*weapons, abilities.SHIELD)), Field("offhand", "Or as a second", light)
        case "Attack of Opportunity":
            return Field("from", "Distance before the move"), Field("to", "Distance after it")
        case "Targeted Strike":
            return (Field("part", "The part"),)
        case "Swift Strike":
            return (_DISTANCE,)
        case "Prepare":
            action = Field("action", "Action", tuple(abilities.preparable(actor)))
            return action, Field("trigger", "For when"), Field("holds", "It holds already", _YES_NO)
    defense = Field("defend", "Defense", tuple(DEFENSES))
    if ability.type == "damage" and ability.range == "weapon":
        hands = [Field("weapon", "Weapon", tuple(each.name for each in loadout.held))] * (
            len({each.name for each in loadout.held}) > 1
        )
        return _DISTANCE, how(), defense, *hands
    return () if ability.range == "self" else (_DISTANCE, defense) if ability.against == A_DEFENSE else (_DISTANCE,)


def actions(state: State, actor: Combatant) -> list[Action]:
    found = []
    for ability in sheet.loadout(actor).abilities.values():
        is_reaction, is_own_turn = legality.is_reaction(ability), actor.id in state.acting
        unpaid = legality.cost_refusal(actor, ability) if is_own_turn or is_reaction else None
        charge = f" Takes {ability.charge} turns." if ability.charge > 1 else ""
        found.append(
            Action(
                ability.name,
                ability.glyph,
                f"({COSTS[ability.cost]}) {ability.text}{charge}",
                legality.takes_target(ability),
                refusal=legality.refusal(state, actor, ability) or unpaid,
                fields=_fields(actor, ability),
                spare=ability.cost != "action",
                reactive=is_reaction and ability.name in UNIVERSAL,
            )
        )
    return found


def _reaction(
    state: State, actor: Combatant, ability: Ability, target: Combatant | None, word: str = ""
) -> Iterator[Offer]:
    unpaid = None if word else legality.cost_refusal(actor, ability)
    if (
        unpaid
        or legality.refusal(state, actor, ability)
        or (target and legality.target_refusal(state, actor, ability, target))
    ):
        return
    line = " ".join(["react", *map(quote, [actor.name, word or ability.name, *([target.name] if target else [])])])
    label = f"{actor.name}: {'prepared ' * bool(word)}{ability.name}" + (f" on {target.name}" if target else "")
    tip = f"For when {actor.facts[sheet.PREPARED]['trigger']}" if word else ability.text
    yield Offer(label, ability.glyph, line, tip, _fields(actor, ability))


def _during_an_exchange(state: State) -> Iterator[Offer]:
    for roll in state.blocking.rolls if state.blocking else ():
        roller = state.combatants[roll.who]
        yield from _reaction(state, roller, UNIVERSAL["Shield Block"], None)
        yield from _reaction(state, roller, UNIVERSAL["Targeted Strike"], None)
        for pool in sheet.loadout(roller).defenses() if defending.open_roll(state, roller) else ():
            if pool.sub != roll.data["sub"] and defending.switched(state, roll, pool.sub):
                size = "" if pool.unsized else f" ({names.counted(pool.dice, 'die', 'dice')})"
                label = f"{roller.name}: {pool.sub}{size}"
                yield Offer(
                    label, "shield_outline", f"defend {quote(roller.name)} {pool.sub}", f"Defend with {pool.name}"
                )


def _aims(actor: Combatant, ability: Ability, first: Combatant | None) -> list[Combatant | None]:
    """A reaction is offered against whoever's turn it is. Any other target can be typed."""
    if not legality.takes_target(ability):
        return [None]
    return [first] if first and legality.is_in_scope(actor, ability, first) else []


def offers(state: State) -> list[Offer]:
    found, current = list(_during_an_exchange(state)), state.actor
    if current is None:
        return found
    others = [each for each in state.lineup() if each is not current]
    if state.blocking is None:
        if current.meter(sheet.MOVEMENT).value and sheet.speed(state, current) and not sheet.is_down(current):
            found.append(
                Offer(f"{current.name}: Move", "shoe_print", "move", f"Up to {sheet.speed(state, current)} blocks")
            )
        for enemy in others if current.facts.get(sheet.SWIFT) else ():
            found += _reaction(state, current, UNIVERSAL["Swift Strike"], enemy)
        for name in ("Attack of Opportunity", "Reposition") if current.facts.get(sheet.MOVING) else ():
            found += [offer for other in others for offer in _reaction(state, other, UNIVERSAL[name], current)]
    for other in others:
        own = [
            (each, "")
            for each in sheet.loadout(other).character.own_abilities
            if legality.is_reaction(each) and state.blocking
        ]
        if ability := abilities.prepared(other):
            own.append((ability, PREPARE.name))
        for ability, word in own:
            if usable := sheet.loadout(other).character.all_abilities.get(ability.name):
                for target in _aims(other, usable, current):
                    found += _reaction(state, other, usable, target, word)
    return found


def personal_offers(combatant: Combatant) -> list[Offer]:
    return [
        Offer("Fall…", "arrow_down_bold", f"fall {quote(combatant.name)}", fields=(Field("blocks", "Blocks fallen"),))
    ]
