"""What a Sonder player rolls, from the same pools as in a battle."""

from collections.abc import Mapping, Sequence
from functools import partial

from rollkeeper.core import names
from rollkeeper.core.aid import Aid, OwnRoll, Settled, Tick
from rollkeeper.core.display import Field
from rollkeeper.core.model import Combatant
from rollkeeper.core.state import State
from rollkeeper.systems.sonder import attacks, fighter, pools
from rollkeeper.systems.sonder.kit import Kit
from rollkeeper.systems.sonder.pools import Pool
from rollkeeper.systems.sonder.tables import RULES, Damage

_ANY = {"Advantage": 1, "Disadvantage": -1}
_TOO_CLOSE, _AIMED = "Target too close", attacks.AIMED[1]
_COUNTS = (Field("own", "Your successes"), Field("other", "Their successes"))
_KINDS: dict[str, Damage] = {"physical": "physical", "magic": "magic", "faith": "faith"}
_ATTACK_ASKS = (*_COUNTS, Field("ac", "Their AC", tuple(map(str, range(RULES.highest_ac + 1))), required=True))
_DEFENSE_ASKS = (*_COUNTS, Field("kind", "Damage", (*_KINDS, "light weapon"), required=True))


def _stepped(pool: Pool, ticked: frozenset[str], *hindrances: str) -> Pool:
    steps = {**_ANY, **dict.fromkeys(hindrances, -1)}
    return pool.stepped(*((step, name) for name, step in steps.items() if name in ticked))


class SonderAid(Aid):
    def ticks(self, state: State, player: Combatant) -> Sequence[Tick]:
        within = fighter.kit(player).weapon.awkward_within
        return [
            *(Tick(name, f"One step of {name.lower()} on any pool.") for name in _ANY),
            *[Tick(_TOO_CLOSE, f"Your target is within {within}.")] * (within >= 0),
            Tick(_AIMED, "You aim at one part of the body."),
            Tick(fighter.FEINTED, "You defend against the one who feinted you."),
        ]

    def in_battle(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        kit, found = fighter.kit(player), []
        for strike in kit.strikes():
            pool = _stepped(strike.pool, ticked, _AIMED, *[_TOO_CLOSE] * (strike.weapon == kit.weapon))
            settle = partial(_attack, state, strike.weapon is not None and strike.weapon.power == "light")
            found.append(
                OwnRoll(f"Attack: {pool.sub}", pool.roll(player.id, "attack"), asks=_ATTACK_ASKS, settle=settle)
            )
        for pool in sorted(kit.defenses(), key=lambda pool: -pool.expected):
            roll = _stepped(pool, ticked, fighter.FEINTED).roll(player.id, "defense")
            found.append(
                OwnRoll(f"Defense: {pool.sub}", roll, asks=_DEFENSE_ASKS, settle=partial(_defense, state, kit))
            )
        return [*found, OwnRoll("Initiative", kit.pool("General", "Dexterity").roll(player.id, "initiative"))]

    def skills(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        kit = fighter.kit(player)
        own = (kit.pool(main, sub) for main in RULES.main_skills for sub in kit.character.sub_skills)
        return [OwnRoll(pool.name, _stepped(pool, ticked).roll(player.id, "check")) for pool in own]


def _counts(given: Mapping[str, str]) -> list[int]:
    return [names.whole_number(given[field.key], field.label, 0, 2 * pools.LARGEST) for field in _COUNTS]


def _attack(state: State, is_light: bool, given: Mapping[str, str]) -> Settled:
    own, other = _counts(given)
    if (by := attacks.margin(state, own, other)) < 1:
        return Settled(f"{own} against {other}: no wound.")
    wound = attacks.wound_for(by, int(given["ac"]), is_light)
    return Settled(f"{own} against {other}: a {wound} wound, {RULES.wounds[wound]} HP.", "good")


def _defense(state: State, kit: Kit, given: Mapping[str, str]) -> Settled:
    own, other = _counts(given)
    if (by := attacks.margin(state, other, own)) < 1:
        return Settled(f"{other} against {own}: no wound.", "good")
    wound = attacks.wound_for(by, kit.ac(_KINDS.get(given["kind"], "physical")), given["kind"] not in _KINDS)
    lost = RULES.wounds[wound]
    return Settled(f"{other} against {own}: a {wound} wound, {lost} HP.", "bad", {fighter.HP: lost})
