"""What follows from a sheet and what is in hand: attack and defense pools, AC and speed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rollkeeper.core.common.values import plain_data
from rollkeeper.systems.sonder.character import SonderCharacter
from rollkeeper.systems.sonder.rolls import Pool
from rollkeeper.systems.sonder.tables import (
    BARE_HANDS,
    DEEDS,
    FISTS,
    RULES,
    THROWN,
    Ability,
    Chestplate,
    Damage,
    Weapon,
    find,
)

ATTACK_SKILLS = ("Melee", "Unarmed", "Ranged", "Arcana", "Faith")
DEFENSES = {"Athletics": "Body", "Dexterity": "Body", "Constitution": "Mind"}

_SPELLS: dict[str, Damage] = {"Arcana": "magic", "Faith": "faith"}


def damage_of(skill: str) -> Damage:
    return _SPELLS.get(skill, "physical")  # S-5


@plain_data
class Strike:
    """One way to attack. A spell's weapon is the cantrip; without one, it has no range."""

    pool: Pool
    weapon: Weapon | None
    refusal: str | None = None

    @property
    def is_melee(self) -> bool:
        return self.weapon is not None and self.weapon.kind == "melee"

    @property
    def is_light(self) -> bool:
        return self.weapon is not None and self.weapon.power == "light"


@dataclass(frozen=True)
class Loadout:
    character: SonderCharacter
    held: tuple[Weapon, ...]  # It is empty for bare hands.
    shield: bool
    is_unknown: bool = False  # Someone known only by name has pools that are of any size.
    # A battle asks for the same few pools again and again, so they are kept.
    _strikes: dict[object, Strike] = field(default_factory=dict, init=False, compare=False)
    _defenses: list[Pool] = field(default_factory=list, init=False, compare=False)

    @staticmethod
    def of(character: SonderCharacter, held: Sequence[str] | None = None, shield: bool | None = None) -> "Loadout":
        weapons = map(character.weapon_named, [character.weapon, character.offhand] if held is None else held)
        in_hand = tuple(weapon for weapon in weapons if weapon and weapon != BARE_HANDS)
        return Loadout(character, in_hand, character.shield if shield is None else shield)

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        own = self.character.all_abilities
        return own | {name: deed for name, deed in DEEDS.items() if not find(name, own)}

    @cached_property
    def cantrip(self) -> Weapon | None:
        return self.character.cantrip.as_weapon if self.character.cantrip else None

    @property
    def is_dual_wielding(self) -> bool:
        return len(self.held) > 1 or (self.character.dual_unarmed and not (self.held or self.shield))

    @property
    def weapon(self) -> Weapon:
        return self.held[0] if self.held else BARE_HANDS

    @property
    def melee_range(self) -> int:
        return self.weapon.range if self.weapon.kind == "melee" else BARE_HANDS.range

    @property
    def hands(self) -> str:
        weapons = " and ".join(weapon.name for weapon in self.held or [BARE_HANDS])
        return f"{weapons} and shield" if self.shield else weapons

    @property
    def _heavy(self) -> list[Weapon]:
        return [weapon for weapon in self.held if weapon.power == "heavy"][:1]

    def pool(self, main: str, sub: str) -> Pool:
        own = self.character
        dice = max(0, own.rank(main) + own.rank(sub))  # S-1
        return Pool(main, sub, dice, max(0, own.focus_in(sub)), unsized=self.is_unknown)

    def strike(self, skill: str | None = None, weapon: Weapon | None = None) -> Strike:
        if (key := (skill, weapon and weapon.name)) not in self._strikes:
            self._strikes[key] = self._strike(skill, weapon)
        return self._strikes[key]

    def _strike(self, skill: str | None, weapon: Weapon | None) -> Strike:
        if self.is_unknown and not self.held and skill not in _SPELLS:  # The weapon is unknown too.
            return Strike(self.pool("Body", skill or "Melee"), None)
        weapon = weapon or self.weapon
        skill = skill or ("Unarmed" if weapon.name in FISTS else weapon.kind.capitalize())
        pool = self._attack_pool("Mind" if skill in _SPELLS else "Body", skill, by_cantrip=skill in _SPELLS)
        own, cantrip = self.character, self.cantrip
        match skill:
            case "Arcana":
                return Strike(pool, cantrip, None if own.enkindled else "Only the Enkindled can attack with Arcana.")
            case "Faith":
                return Strike(pool, cantrip, None if own.faithful else "Only the Faithful can attack with Faith.")
            case "Unarmed" if weapon.name not in FISTS:
                return Strike(pool, BARE_HANDS, "An Unarmed attack needs bare hands, Knuckles or Gauntlets.")
            case "Melee" if weapon.kind != "melee" or weapon == BARE_HANDS:
                return Strike(pool, weapon, "A Melee attack needs a melee weapon.")
            case "Ranged" if weapon.kind == "melee":  # S-12
                can_throw = weapon.power == "light" and weapon != BARE_HANDS
                return Strike(pool, THROWN, None if can_throw else "A Ranged attack needs a ranged or a light weapon.")
            case _:
                return Strike(pool, weapon)

    def _attack_pool(self, main: str, sub: str, *, by_cantrip: bool) -> Pool:
        pool = self.pool(main, sub).stepped(*((1, heavy.name) for heavy in self._heavy))
        is_heavy = by_cantrip and self.cantrip is not None and self.cantrip.power == "heavy"
        return pool.stepped((1, "heavy cantrip")) if is_heavy else pool

    def strike_of(self, ability: Ability, with_weapon: Strike | None = None) -> Strike:
        """Gives the attack of an ability that wounds. One that names no pool rolls the weapon's or the cantrip's."""
        named = self.character.pool_named(ability.roll)
        pool = self._attack_pool(*named, by_cantrip=ability.range == "cantrip") if named else None
        if ability.range == "weapon":
            usual = with_weapon or self.strike()
            return Strike(pool, usual.weapon) if pool else usual
        if pool:
            return Strike(pool, self.cantrip if ability.range == "cantrip" else None)
        return max(map(self.strike, _SPELLS), key=lambda spell: (spell.refusal is None, spell.pool.expected))

    def range_of(self, ability: Ability) -> int | None:
        """Gives how many blocks an ability reaches, or None if it is used on oneself."""
        cantrip = self.cantrip.range if self.cantrip else None
        named = {"self": None, "touch": 1, "melee": self.melee_range, "weapon": self.weapon.range, "cantrip": cantrip}
        return named[ability.range] if ability.range in named else int(ability.range)

    def strikes(self) -> list[Strike]:
        """Lists the legal ways to attack, the weapon's own first."""
        ways = dict.fromkeys([self.strike().pool.sub, *ATTACK_SKILLS])
        return [strike for strike in map(self.strike, ways) if strike.refusal is None]

    @cached_property
    def best_strike(self) -> Strike:
        return max(self.strikes(), key=lambda strike: strike.pool.expected)

    @cached_property
    def inspires(self) -> bool:
        return any(self.character.rank(sub) for sub in ("Charisma", "Performance"))

    def defense(self, sub: str, main: str | None = None) -> Pool:
        pool = self.pool(main or DEFENSES[sub], sub).stepped(*((-1, heavy.name) for heavy in self._heavy))
        short = [weapon.name for weapon in self.held if (weapon.kind, weapon.reach) == ("melee", "short")]
        if not (self.held or self.shield or self.is_unknown):
            short = ["bare hands"]
        return pool.stepped((1, short[0])) if short and pool.main == "Body" else pool

    @cached_property
    def best_defense(self) -> Pool:
        return max(self.defenses(), key=lambda pool: pool.expected)

    def defenses(self) -> list[Pool]:
        if not self._defenses:
            gifted = self.character.enkindled or self.character.faithful
            self._defenses.extend(self.defense(sub) for sub in DEFENSES if sub != "Constitution" or gifted)
        return self._defenses

    @cached_property
    def _plate(self) -> Chestplate | None:
        return RULES.chestplates.get(find(self.character.armour, RULES.chestplates) or "")

    def ac(self, damage: Damage) -> int:
        plate = self._plate
        own: int = getattr(plate, damage) + (self.character.rare == damage) if plate else 0
        return min(own, RULES.highest_ac)

    @property
    def armour_class(self) -> str:
        return f"AC {self.ac('physical')} physical, {self.ac('magic')} magic, {self.ac('faith')} faith"

    @property
    def speed(self) -> int:
        return RULES.heavy_speed if self._plate and self._plate.heavy else RULES.speed


def summary(character: SonderCharacter) -> str:
    own = character.as_spelt()
    mains = (f"{skill} {own.rank(skill)}" for skill in RULES.main_skills if own.rank(skill))
    return ", ".join(filter(None, (Loadout.of(own).hands, own.armour, *mains)))
