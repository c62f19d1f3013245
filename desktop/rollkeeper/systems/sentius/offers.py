"""Offers Sentius's own commands as buttons and menu entries, at the moments when they make sense."""

from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Field, Offer
from rollkeeper.core.ruleset.system import RuleSystem
from rollkeeper.core.ruleset.words import quote
from rollkeeper.core.turns import initiative, whose_turn
from rollkeeper.systems.sentius import commands, fighter, missing, rolls
from rollkeeper.systems.sentius.tables import DIE_NAMES

_NO_YES = ("no", "yes")


def _for_open_checks(state: State) -> list[Offer]:
    owing = tuple(dict.fromkeys(state.name(roll.who) for _, _, roll in commands.open_checks(state) if roll.owed))
    if not owing:
        return []
    whose = [Field("who", "Whose", owing, required=True)] if len(owing) > 1 else []
    total = "The whole total, with bonus and modifiers, in place of the dice."
    modifier = "For luck, traits, hindrances, wounds, range or being prone. Give it before the dice."
    return [
        Offer("Type a total…", "sigma", "total", total, (*whose, rolls.TOTAL, rolls.CRITICAL)),
        Offer("Modify the check…", "plus_minus", "modify", modifier, (*whose, rolls.MODIFIER, rolls.SHIFT)),
    ]


def _for_initiative(state: State) -> list[Offer]:
    owing = (state.combatants[roll.who] for e, _, roll in state.owed_rolls() if e.kind in initiative.KINDS)
    die = (Field("initiative", "Initiative die", DIE_NAMES, required=True),)
    tip = "It is kept for later rounds. Until it is given a result can be typed, but not pasted or rolled here."
    lacking = missing.one_of_each_kind(each for each in owing if missing.lacks(each, "initiative_die"))
    return [Offer(f"{each.name}'s Initiative die…", "dice_d8", f"set {quote(each.name)}", tip, die) for each in lacking]


def offers(state: State, system: RuleSystem) -> list[Offer]:
    found = [*_for_open_checks(state), *_for_initiative(state)]
    sides = list(dict.fromkeys(each.side for each in state.combatants.values()))
    if len(sides) > 1 and not initiative.has_started(state):
        tip = "They take a whole round before initiative. Drag their names to change the order."
        for side in sides:
            members = " ".join(quote(each.name) for each in state.combatants.values() if each.side == side)
            found.append(Offer(f"Ambush by {side}", "eye_off", f"ambush {members}", tip))
    if state.acting and not state.blocking and whose_turn.winner(state, system) is None:
        ahead = whose_turn.waiting(state)
        is_last = not any(whose_turn.takes_turns(state, system, state.combatants[who]) for who in ahead)
        if whose_turn.is_spent(state, system):
            following = "round" if is_last else "phase" if state.in_phase else "turn"
            found.append(Offer(f"On to the next {following}", "skip_next", "next"))
    return found


def personal_offers(combatant: Combatant) -> list[Offer]:
    name = quote(combatant.name)
    if fighter.OUT in combatant.facts:
        return [Offer("Back into the fight", "lifebuoy", f"rescue {name}")]
    if fighter.is_down(combatant):
        return []
    blow = (
        Field("wounds", "Wounds"),
        Field("piercing", "Armor Piercing"),
        *(Field(key, key.title(), _NO_YES, required=True) for key in ("critical", "deadly")),
    )
    found = [
        Offer("Take Wounds…", "water", f"wound {name}", "From a trap, a power or anything else. Armor applies.", blow),
        Offer(
            "Crash…", "car_emergency", f"crash {name}", "With no speed, it is a Crash Check.", (Field("mph", "MPH"),)
        ),
    ]
    if fighter.ABOARD in combatant.facts:
        return [*found, Offer("Leave the vehicle", "walk", f"ride {name} off")]
    seat = (Field("vehicle", "Vehicle's name"), Field("driver", "As its driver", _NO_YES, required=True))
    return [*found, Offer("Ride in a vehicle…", "car", f"ride {name}", "The vehicle must be on the board.", seat)]
