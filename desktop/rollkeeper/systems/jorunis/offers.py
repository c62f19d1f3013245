"""The choices that the window offers at this moment, and in each combatant's menu."""

from collections.abc import Iterator

from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Field, Offer
from rollkeeper.core.ruleset.system import ATTACK
from rollkeeper.core.ruleset.words import quote
from rollkeeper.core.turns import initiative
from rollkeeper.kit import open_exchanges
from rollkeeper.systems.jorunis import actions, fighter, gear, healing
from rollkeeper.systems.jorunis import blow as steps
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.tables import DEFENCES, LOCATIONS, SIDES


def _during(state: State, exchange: Exchange) -> Iterator[Offer]:
    if exchange.kind == steps.ROLLS and not (target := Fighter.at(state, Blow.of(exchange).target)).is_down:
        line = f"defend {quote(target.name)}"
        for defence in DEFENCES.all:
            if defence != Blow.of(exchange).defence:
                yield Offer(defence, "shield_outline", f"{line} {defence}", f"{target.name} defends this way instead")
        tip = "In place of 60% of the skill"
        yield Offer("Defence value…", "pencil", line, tip, (Field("value", "Roll under", required=True),))
    elif exchange.kind == steps.CHART and not exchange.complete:
        yield from (Offer(f"{dice}d6", "dice_6", str(dice), "A hit, with these dice") for dice in range(1, 6))
        yield Offer("Hold", "kabaddi", "hold", "The chart gives a hold")
    elif exchange.kind == steps.INJURY and not exchange.complete:
        yield Offer("No effects", "check", "none", "No codes, and no extra IP")


def _openings(state: State, own: Fighter) -> Iterator[Offer]:
    for fact in fighter.OPENINGS:
        if (other := state.combatants.get(own.combatant.facts.get(fact, 0))) is None:
            continue
        who, whom = quote(own.name), quote(other.name)
        if fact == fighter.MAY_HOLD:
            tip = "The host may grant it, after a Grapple defence"
            yield Offer(f"{own.name}: hold on {other.name}", "kabaddi", f"hold {who} {whom}", tip)
            continue
        is_advantage = fact == fighter.ADVANTAGE
        label = f"{own.name}: {'Tactical Advantage' if is_advantage else 'counterstrike'} on {other.name}…"
        tip = "An extra attack, at once" if is_advantage else "The host may grant a simultaneous return attack"
        yield Offer(label, "sword_cross", f"react {who} {ATTACK} {whom}", tip, actions.fields(state, own, ATTACK))
        if is_advantage and own.id in state.acting and not state.in_phase:
            yield Offer("Pass it up", "skip_next", "next", "Ends the turn")


def _before_initiative(own: Fighter) -> Iterator[Offer]:
    if own.details["initiative"] is None:
        asked = (Field("initiative", "Initiative", required=True),)
        tip = "It is added to their d100. Until it is given, it counts as 0."
        yield Offer(f"{own.name}'s Initiative…", "sort", f"set {quote(own.name)}", tip, asked)


def offers(state: State) -> list[Offer]:
    found = open_exchanges.aimed_at(state, state.blocking, _during(state, state.blocking)) if state.blocking else []
    if state.blocking is not None and not state.in_phase:
        return found
    rolling = (roll.who for exchange in state.stack if exchange.kind in initiative.KINDS for roll in exchange.rolls)
    found += [offer for each in state.lineup() for offer in _openings(state, Fighter(each))]
    return found + [offer for who in rolling for offer in _before_initiative(Fighter.at(state, who))]


def wound_offers(own: Fighter) -> Iterator[Offer]:
    name, serious = quote(own.name), Field("serious", "Serious", ("yes", "no"))
    place = Field("location", "Location", LOCATIONS.all, required=True), Field("side", "Side, if a limb", SIDES.all)
    harm = Field("ip", "IP", required=True), Field("effects", "Effects, as E3 B1"), serious
    yield Offer("Add a wound…", "plus", f"wound {name}", "From a fall, a fire or any other cause", (*place, *harm))
    if own.wounds:
        which = Field("wound", "Wound", tuple(healing.numbered(own)), required=True)
        figures = Field("rate", "Healing Rate"), Field("points", "Healing Points"), Field("heal", "IP healed now")
        tip = "Fill in only what changes. The figures are the sholari's."
        yield Offer("Treat…", "bandage", f"treat {name}", tip, (which, *figures, Field("bleed", "Bleeds"), serious))
        yield Offer("Rest…", "sleep", f"rest {name}", "Treated wounds heal by the day", (Field("days", "Days"),))
    if own.bleeding:
        yield Offer("Stop the bleeding", "water_off", f"staunch {name}")
    if any(wound.serious for wound in own.wounds.values()):
        yield Offer("Flesh Wound, for 3 XP", "star_four_points", f"fleshwound {name}", "Clears every serious wound")
    if own.is_down:
        yield Offer("Bring round", "account_check", f"wake {name}")


def personal_offers(combatant: Combatant) -> list[Offer]:
    own, name = Fighter(combatant), quote(combatant.name)
    labels = [each.label for each in own.weapons if each.kind != gear.UNARMED]
    kinds = [kind for kind in (gear.MELEE, gear.MISSILE) if all(each.kind != kind for each in own.weapons)]
    weapon = Field("weapon", "Weapon", (*labels, *kinds), required=True)
    costs = tuple(Field(cost, cost.title()) for cost in fighter.COSTS)
    found = [Offer("Ready a weapon…", "sword", f"wield {name}", "Missiles and dyshas go before melee.", (weapon,))]
    if carried := tuple(each.label for each in own.weapons if each.is_carried):
        which = Field("weapon", "Weapon", carried, required=True)
        found.append(Offer("Break a weapon…", fighter.GLYPHS[fighter.BROKEN], f"break {name}", "", (which,)))
    found.append(Offer("Spend isho or colour…", "palette", f"spend {name}", "A negative number gives it back.", costs))
    figures = Field("mod", "Attack modifier"), Field("impact", "Impact bonus"), Field("attacks", "Blows", ("1", "2"))
    tip = "Your own figures for a manoeuvre, which anyone can then pick with an attack."
    found.append(
        Offer("Record a manoeuvre…", "fencing", "manoeuvre", tip, (Field("name", "Name", required=True), *figures))
    )
    found += wound_offers(own)
    if not own.is_down:
        found.append(Offer("Faints", "sleep", f"fell {name} fainted"))
    if not own.is_dead:
        found.append(Offer("Dies", "skull", f"fell {name} dead"))
    tip = "1 to 3 a deed, and more for virtues, difficulty and success."
    return [*found, Offer("Award XP…", "star", f"xp {name}", tip, (Field("award", "XP", required=True),))]
