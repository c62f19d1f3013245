"""What a Sonder player rolls, from the same pools as in a battle."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import Combatant, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.display import Field
from rollkeeper.core.ruleset.panel import OwnRoll, PanelRules, Settled, Tick
from rollkeeper.systems.sonder import attacks, conditions, export, rolls, sheet
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.loadout import Loadout, Strike
from rollkeeper.systems.sonder.rolls import Pool
from rollkeeper.systems.sonder.tables import RULES, Ability, Damage

_ANY = {"Advantage": 1, "Disadvantage": -1}
_TOO_CLOSE, _AIMED = "Target too close", attacks.AIMED[1]
_CLOSE_FOR_CANTRIP = "Too close for the cantrip"
_DICE = Field("dice", "Your dice")
_COUNTS = (Field("own", "Your successes"), Field("other", "Their successes"))
_ADVICE = f"Type the successes, or all the dice. Theirs are counted at DC {rolls.BASE_DC}, without focus."
_KINDS: dict[str, Damage] = {"physical": "physical", "magic": "magic", "faith": "faith"}
_ATTACK_ASKS = (*_COUNTS, Field("ac", "Their AC", tuple(map(str, range(RULES.highest_ac + 1))), required=True))
_DEFENSE_ASKS = (*_COUNTS, Field("kind", "Damage", (*_KINDS, "light weapon"), required=True))


def _stepped(pool: Pool, ticked: frozenset[str], *hindrances: str) -> Pool:
    steps = {**_ANY, **dict.fromkeys(hindrances, -1)}
    return pool.stepped(*((step, name) for name, step in steps.items() if name in ticked))


def _hindrances(loadout: Loadout, strike: Strike) -> tuple[str, ...]:
    if strike.weapon is not None and strike.weapon is loadout.cantrip:
        return _AIMED, _CLOSE_FOR_CANTRIP
    return (_AIMED, _TOO_CLOSE) if strike.weapon == loadout.weapon else (_AIMED,)


class SonderPanel(PanelRules):
    def for_slots(self, character: Character) -> Character:
        """Gives the free slots to the player's own abilities, even if they were not chosen for DiceMaster."""
        assert isinstance(character, SonderCharacter)
        shown = [*character.abilities, *(each.name for each in character.own_abilities)]
        return character.model_copy(update={"abilities": list({names.fold(name): name for name in shown}.values())})

    def ticks(self, state: State, player: Combatant) -> Sequence[Tick]:
        found = [Tick(name, f"One step of {name.lower()} on any pool.") for name in _ANY]
        loadout = sheet.loadout(player)
        if (within := loadout.weapon.awkward_within) >= 0:
            found.append(Tick(_TOO_CLOSE, f"Your target is within {within}."))
        if loadout.cantrip and (within := loadout.cantrip.awkward_within) >= 0:
            found.append(Tick(_CLOSE_FOR_CANTRIP, f"Your target is within {within}."))
        found.append(Tick(_AIMED, "You aim at one part of the body."))
        return [*found, Tick(conditions.FEINTED, "You defend against the one who feinted you.")]

    def in_battle(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        loadout, found = sheet.loadout(player), []
        for strike in loadout.strikes():
            pool = _stepped(strike.pool, ticked, *_hindrances(loadout, strike))
            settle = partial(_attack, state, strike.is_light)
            found.append(_opposed(f"Attack: {pool.sub}", pool.roll(player.id, "attack"), _ATTACK_ASKS, settle))
        for pool in sorted(loadout.defenses(), key=lambda pool: -pool.expected):
            roll = _stepped(pool, ticked, conditions.FEINTED).roll(player.id, "defense")
            found.append(_opposed(f"Defense: {pool.sub}", roll, _DEFENSE_ASKS, partial(_defense, state, loadout)))
        made = loadout.character.own_abilities
        found += [_ability(loadout, each, ticked) for each in made if not loadout.character.faults_of(each)]
        return [*found, OwnRoll("Initiative", loadout.pool("General", "Dexterity").roll(player.id, "initiative"))]

    def skills(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        loadout = sheet.loadout(player)
        own = (loadout.pool(main, sub) for main in RULES.main_skills for sub in loadout.character.sub_skills)
        return [_check(pool.name, _stepped(pool, ticked)) for pool in own]


def _opposed(
    title: str, roll: Roll, asks: tuple[Field, ...], settle: Callable[[Roll, Mapping[str, str]], Settled]
) -> OwnRoll:
    """Two numbers are each side's successes, unless they could be the whole pool."""
    return OwnRoll(title, roll, 0, _ADVICE, asks, partial(settle, roll), both_sides=0 if roll.count == 2 else 2)


def _check(title: str, pool: Pool, note: str = "") -> OwnRoll:
    roll = pool.roll(0, "check")

    def settle(given: Mapping[str, str]) -> Settled:
        return Settled(f"{pool.name}: {rolls.in_words(_successes(roll, _DICE, given))}.")

    return OwnRoll(title, roll, 0, note, (_DICE,), settle)


def _ability(loadout: Loadout, ability: Ability, ticked: frozenset[str]) -> OwnRoll:
    """As in a battle, one that wounds has the steps of an attack."""
    title, note = f"Use: {ability.name[:24]}", export.ability_text(ability)
    named = loadout.character.pool_named(ability.roll)
    pool = loadout.pool(*named) if named else None
    if ability.wounds:
        strike = loadout.strike_of(ability)
        return _check(title, _stepped(strike.pool, ticked, *_hindrances(loadout, strike)), note)
    return _check(title, _stepped(pool, ticked), note) if pool else OwnRoll(title, None, note=note)


def _successes(roll: Roll, asked: Field, given: Mapping[str, str]) -> int:
    """As in a battle, a number alone is the successes, and several are the dice."""
    typed = given[asked.key]
    if len(typed) == 1 or typed.isdigit():
        return names.whole_number(typed, asked.label, 0, 2 * rolls.LARGEST)
    faces = names.read_dice(typed, pool=True)
    dice.check_faces(roll, faces)
    if len(faces) != roll.count and not roll.unsized:
        raise Refusal(f"That is {names.counted(len(faces), 'die', 'dice')}, and your pool is {roll.count}.")
    pool = rolls.PoolData.of(roll)
    return rolls.count_successes(faces, pool.dc, pool.focus)


def _counts(roll: Roll, given: Mapping[str, str]) -> tuple[int, int]:
    theirs = Pool("", "", 0, 0, unsized=True).roll(0, "other side's")
    return _successes(roll, _COUNTS[0], given), _successes(theirs, _COUNTS[1], given)


def _attack(state: State, is_light: bool, roll: Roll, given: Mapping[str, str]) -> Settled:
    own, other = _counts(roll, given)
    if (by := attacks.margin(state, own, other)) < 1:
        return Settled(f"{own} against {other}: no wound.")
    wound = attacks.wound_for(by, int(given["ac"]), is_light)
    return Settled(f"{own} against {other}: a {wound} wound, {RULES.wounds[wound]} HP.", "good")


def _defense(state: State, loadout: Loadout, roll: Roll, given: Mapping[str, str]) -> Settled:
    own, other = _counts(roll, given)
    if (by := attacks.margin(state, other, own)) < 1:
        return Settled(f"{other} against {own}: no wound.", "good")
    wound = attacks.wound_for(by, loadout.ac(_KINDS.get(given["kind"], "physical")), given["kind"] not in _KINDS)
    lost = RULES.wounds[wound]
    return Settled(f"{other} against {own}: a {wound} wound, {lost} HP.", "bad", {sheet.HP: lost})
