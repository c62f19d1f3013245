"""What a choice in the builder would change, against a foe who is the character as they stand."""

from rollkeeper.core.common.names import percent
from rollkeeper.core.model.state import State
from rollkeeper.systems.sonder import odds, rolls
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.loadout import Loadout, Strike, damage_of
from rollkeeper.systems.sonder.rolls import Pool


def _successes(pool: Pool) -> tuple[float, ...]:
    return odds.successes(min(pool.dice, rolls.LARGEST), pool.dc, pool.focus)


def _best_attack(attacker: Loadout, defender: Loadout) -> tuple[float, float]:
    """Gives the chance to wound and the mean damage of the best attack against the best defense."""
    defense = _successes(defender.best_defense)

    def made(strike: Strike) -> tuple[float, float]:
        ac = defender.ac(damage_of(strike.pool.sub))
        found = odds.wounds(State(), _successes(strike.pool), defense, ac, capped=strike.is_light)
        return 1 - found[odds.MISS], odds.mean_damage(found)

    return max(map(made, attacker.strikes()), key=lambda figures: figures[1])


def of_change(what: str, character: SonderCharacter, changes: dict[str, object]) -> str:
    now, then = Loadout.of(character), Loadout.of(character.model_copy(update=changes))
    before = _best_attack(now, now)
    shifts = [
        f"{who} {percent(before[0])} → {percent(after[0])}, for {before[1]:.1f} → {after[1]:.1f} HP an attack"
        for who, after in (("you hit", _best_attack(then, now)), ("you are hit", _best_attack(now, then)))
        if after != before
    ]
    if now.speed != then.speed:
        shifts.append(f"speed {now.speed} → {then.speed}")
    return f"{what}, against your twin as you stand: {'; '.join(shifts) or 'no change to attack or defense'}."


def _price(character: SonderCharacter, skill: str, *, focus: bool) -> str:
    if character.points is None:
        return ""
    if (price := character.next_price(skill, focus=focus)) is None:
        return " (past the limit)"
    left = character.points - character.spent - price
    return f" (costs {price}, leaving {left})" if left >= 0 else f" (costs {price}, which is {-left} too many)"


def of_skill_point(character: SonderCharacter, skill: str, *, focus: bool) -> str:
    own = character.as_spelt()
    price = _price(own, skill, focus=focus)
    if focus:
        raised = {**own.focus, skill: own.focus_in(skill) + 1}
        return of_change(f"One more point of focus in {skill}{price}", own, {"focus": raised})
    more = of_change(f"One more point of {skill}{price}", own, {"skills": {**own.skills, skill: own.rank(skill) + 1}})
    return f"{more} Each of its pools gains {rolls.expected_successes(1, rolls.BASE_DC, 0):.1f} successes."
