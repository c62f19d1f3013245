"""The character file. It holds choices and typed values; levels and bonuses are worked out from them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character, Whole
from rollkeeper.systems.jorunis import tables
from rollkeeper.systems.jorunis.gear import Armour, Count, Part, Weapon, tidy
from rollkeeper.systems.jorunis.tables import RACES, SKILL_GROUPS, STATS, Terms
from rollkeeper.systems.jorunis.wounds import Wound

HIGHEST_START = 70
GROUPS, GROUP_SIZE = 3, 4
GRANTED, AUTOMATIC, OCCUPATION, BOUGHT = "granted", "automatic", "occupation", "bought"
NEW, NEW_WEAPON = "new", "new weapon"
ORIGINS = Terms("origin", (GRANTED, AUTOMATIC, OCCUPATION, BOUGHT, NEW, NEW_WEAPON))
STAT_FACTORS = {AUTOMATIC: 3, OCCUPATION: 1, NEW: 2, NEW_WEAPON: 3}
PRACTICAL, MOVEMENT, COMMON, MOON = "Practical Knowledge", "Jump, climb, swim", "Common", "Moon"
POOLS = Terms("pool", (PRACTICAL, MOVEMENT, COMMON, MOON), {"practical": PRACTICAL, "movement": MOVEMENT})
CERTIFICATE = "certificate"
TYPES = Terms("type of skill", ("normal", "combat", CERTIFICATE))

Stat = Annotated[str, AfterValidator(STATS.in_file)]
Amount = Annotated[Whole, Field(ge=0)]


class Skill(Part):
    name: str = ""
    origin: Annotated[str, AfterValidator(lambda word: ORIGINS.in_file(word) or GRANTED)] = GRANTED
    stat: Stat = ""
    level: Count = 0  # This is the level that was granted or that the occupation lists, or a certificate's rank.
    pool: Annotated[str, AfterValidator(POOLS.in_file)] = ""
    points: Count = 0  # These come from that pool.
    free: Count = 0  # These come from the free points of step 6.
    type: Annotated[str, AfterValidator(lambda word: TYPES.in_file(word) or "normal")] = "normal"
    group: Annotated[str, AfterValidator(SKILL_GROUPS.in_file)] = ""
    maximum: Count = 0
    raise_by: Count = 0
    xp_cost: Count = 0
    raised: Count = 0  # XP has raised it by this much in all.
    raises: Count = 0  # It has risen this often since the last award.

    @property
    def label(self) -> str:
        return tidy(self.name) or "Unnamed skill"

    @property
    def is_certificate(self) -> bool:
        return self.type == CERTIFICATE


class Virtues(Part):
    """Holds a pair of opposed virtues."""

    first: str = ""
    second: str = ""
    first_points: Count = 0
    second_points: Count = 0


class StatGroup(Part):
    """Holds four stats, the 3d6 assigned to each, and the 1d6 to spread over them. A 0 is not rolled yet."""

    stats: Annotated[list[Stat], Field(min_length=GROUP_SIZE, max_length=GROUP_SIZE)]
    rolls: Annotated[list[Count], Field(min_length=GROUP_SIZE, max_length=GROUP_SIZE)] = Field(
        default_factory=lambda: [0] * GROUP_SIZE
    )
    spread: Count = 0


def _guessed_groups() -> list[StatGroup]:
    return [StatGroup(stats=list(STATS.all[n * GROUP_SIZE : (n + 1) * GROUP_SIZE])) for n in range(GROUPS)]


def _by_stat(stats: dict[str, int]) -> dict[str, int]:
    spelt = {STATS.in_file(key): value for key, value in stats.items()}
    if len(spelt) < len(stats):
        raise ValueError("a stat is given twice")
    return {stat: spelt[stat] for stat in STATS.all if spelt.get(stat)}


def _listed(skills: Any) -> Any:
    """`{"Sword": 60}` is short for skills that were granted at those levels."""
    return [{"name": name, "level": level} for name, level in skills.items()] if isinstance(skills, dict) else skills


class JorunisCharacter(Character):
    system: str = "jorunis"
    npc: bool = False
    race: Annotated[str, AfterValidator(RACES.in_file)] = ""
    culture: str = ""
    religion: str = ""
    history: str = ""
    virtue_points: Literal[6, 10] = 10
    virtues: list[Virtues] = Field(default_factory=list)
    stats: Annotated[dict[str, Count], AfterValidator(_by_stat)] = Field(default_factory=dict)
    stat_groups: Annotated[list[StatGroup], Field(min_length=GROUPS, max_length=GROUPS)] = Field(
        default_factory=_guessed_groups
    )
    dodge: Count | None = None
    initiative: Annotated[Whole, Field(ge=-999, le=999)] | None = None
    weight: Amount = 0
    encumbrance: Amount = 0
    lift: Amount = 0
    occupation: str = ""
    occupation_cost: Count = 0
    moon_factor: Literal[5, 10] = 5
    closed_groups: list[Annotated[str, AfterValidator(SKILL_GROUPS.in_file)]] = Field(default_factory=list)
    skills: Annotated[list[Skill], BeforeValidator(_listed)] = Field(default_factory=list)
    weapons: list[Weapon] = Field(default_factory=list)
    armour: list[Armour] = Field(default_factory=list)
    equipment: str = ""
    xp: Count = 0
    blood_lost: Amount = 0
    wounds: list[Wound] = Field(default_factory=list)

    def stat(self, name: str) -> int:
        return self.stats.get(name, 0)

    @property
    def size(self) -> int:
        return tables.SIZES.get(self.race, 0)

    @property
    def injury_bonus(self) -> int:
        return tables.injury_bonus(self.size, self.stats[tables.STR]) if tables.STR in self.stats else self.size

    @property
    def blood(self) -> int:
        return self.stat(tables.CON) * tables.BLOOD_PER_CON

    def start_of(self, skill: Skill) -> int:
        """Gives a skill's level at the end of creation."""
        if skill.is_certificate:
            return skill.level
        base = skill.level if skill.origin in (GRANTED, OCCUPATION) else 0
        base += self.stat(skill.stat) * STAT_FACTORS.get(skill.origin, 0)
        is_capped = skill.origin in (AUTOMATIC, OCCUPATION) and not self.npc  # JOR-11
        return (min(base, HIGHEST_START) if is_capped else base) + skill.points + skill.free

    def level_of(self, skill: Skill) -> int:
        return self.start_of(skill) + skill.raised

    def skill_named(self, name: str) -> Skill | None:
        return next((skill for skill in self.skills if names.fold(skill.label) == names.fold(name)), None)

    @property
    def rolled_skills(self) -> dict[str, int]:
        """Gives the levels of the skills that are rolled. Dodge is one (JOR-5), and certificates are not."""
        levels = {skill.label: self.level_of(skill) for skill in self.skills if not skill.is_certificate}
        if self.dodge is None:
            return levels
        others = {name: level for name, level in levels.items() if names.fold(name) != names.fold(tables.DODGE)}
        return {**others, tables.DODGE: self.dodge}


def summary(own: JorunisCharacter) -> str:
    arms = [f"{skill.label} {own.level_of(skill)}" for w in own.weapons if (skill := own.skill_named(w.skill_name))]
    kind = names.one_line(f"{own.race.title()} {own.occupation[:40]}")
    return ", ".join(filter(None, (kind, *list(dict.fromkeys(arms))[:2])))
