"""The creation rules: the point pools, and what is wrong with a sheet."""

from collections import Counter
from collections.abc import Iterator

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Problem
from rollkeeper.systems.jorunis import character as file
from rollkeeper.systems.jorunis import gear, tables
from rollkeeper.systems.jorunis.character import HIGHEST_START, JorunisCharacter, Skill, StatGroup
from rollkeeper.systems.jorunis.tables import AGL, COL, DODGE, EDU, HIGHEST_STAT, LOWEST_STAT, STATS

FREE = "Free points"
NEW_SKILL_COST = 5
MOVEMENT_SKILLS = ("Jump", "Climb", "Swim")
MOST_RAISES = 2
MAXIMA, _USUAL_RANKS = range(100, 141), 4


@plain_data
class Pool:
    name: str
    size: int
    spent: int
    formula: str

    @property
    def left(self) -> int:
        return self.size - self.spent


def is_new(skill: Skill) -> bool:
    return skill.origin in (file.NEW, file.NEW_WEAPON)


def takes_free_points(skill: Skill) -> bool:
    """Step 6 raises the skills of steps 4 and 5, and new ones."""
    return skill.origin == file.OCCUPATION or bool(skill.pool) or is_new(skill)


def pools(own: JorunisCharacter) -> list[Pool]:
    education = own.stat(EDU)
    sizes = {
        file.PRACTICAL: (education * 15, "EDU × 15"),
        file.MOVEMENT: (own.stat(AGL) * 5, "AGL × 5"),
        file.COMMON: (education * 15, "EDU × 15"),
        file.MOON: (own.stat(COL) * own.moon_factor, f"COL × {own.moon_factor}"),
    }
    found = [
        Pool(name, size, sum(skill.points for skill in own.skills if skill.pool == name), formula)
        for name, (size, formula) in sizes.items()
    ]
    spent = sum(skill.free + (NEW_SKILL_COST if is_new(skill) else 0) for skill in own.skills)
    free = max(0, education - own.occupation_cost) * 15  # JOR-11
    return [*found, Pool(FREE, free, spent, "(EDU − occupation) × 15")]


def problems(own: JorunisCharacter) -> list[Problem]:
    if own.npc:  # JOR-11
        return []
    found = [*_origins(own), *_stats(own), *_figures(own), *_spending(own), *_gear(own)]
    for number, skill in enumerate(own.skills, 1):
        found += _skill(own, skill, f"skills[{number}]")
    return found


def _origins(own: JorunisCharacter) -> Iterator[Problem]:
    if not own.race:
        yield Problem("missing", "race", "Choose a race.")
    for number, pair in enumerate(own.virtues, 1):
        if (split := pair.first_points + pair.second_points) != own.virtue_points:
            text = f"{pair.first or 'A virtue'} and {pair.second or 'its opposite'} share {split} points"
            text += f", not {own.virtue_points}."
            yield Problem("illegal" if split > own.virtue_points else "warning", f"virtues[{number}]", text)


def _stats(own: JorunisCharacter) -> Iterator[Problem]:
    if unset := [stat for stat in STATS.all if stat not in own.stats]:
        yield Problem("missing", "stats", f"Roll for {names.listing(unset, most=4)}.")
    for stat, value in own.stats.items():
        if not LOWEST_STAT <= value <= HIGHEST_STAT:
            yield Problem("illegal", f"stats.{stat}", f"{stat} is {value}: a stat is {LOWEST_STAT} to {HIGHEST_STAT}.")
    grouped = {stat for group in own.stat_groups for stat in group.stats}
    if left_out := [stat for stat in STATS.all if stat not in grouped]:
        yield Problem("illegal", "stat_groups", f"The stat groups leave out {names.listing(left_out)}.")
    for number, group in enumerate(own.stat_groups, 1):
        yield from _group(own, group, number)


def _group(own: JorunisCharacter, group: StatGroup, number: int) -> Iterator[Problem]:
    """Stats that were typed without their rolls are taken on trust."""
    place, name = f"stat_groups[{number}]", f"Group {number}"
    if strange := [roll for roll in group.rolls if roll and not LOWEST_STAT <= roll <= HIGHEST_STAT]:
        yield Problem("illegal", place, f"{name}: 3d6 cannot roll {strange[0]}.")
    if group.spread > 6:
        yield Problem("illegal", place, f"{name}: 1d6 cannot roll {group.spread}.")
    if not all(group.rolls) or not all(stat in own.stats for stat in group.stats):
        return
    # Any roll may go to any stat, so the lowest is matched with the lowest.
    added = [stat - roll for stat, roll in zip(sorted(map(own.stat, group.stats)), sorted(group.rolls), strict=True)]
    if min(added) < 0:
        yield Problem("illegal", place, f"{name}: a stat is lower than the roll assigned to it.")
    elif sum(added) > group.spread:
        yield Problem("illegal", place, f"{name}: {sum(added)} points are spread, and its 1d6 gave {group.spread}.")
    elif not group.spread:
        yield Problem("warning", place, f"{name}: its 1d6 of extra points is not rolled.")
    elif left := group.spread - sum(added):
        yield Problem("warning", place, f"{name}: {names.counted(left, 'point')} left to spread.")


def _figures(own: JorunisCharacter) -> Iterator[Problem]:
    for key, value in (("dodge", own.dodge), ("initiative", own.initiative)):
        if value is None:
            yield Problem("missing", key, f"Type {key.title()}, as your sholari gives it.")
    if (own.dodge or 0) > HIGHEST_START:  # This is legal, since it may have been raised in play.
        yield Problem("warning", "dodge", f"Dodge is {own.dodge}, and no skill starts above {HIGHEST_START}.")
    if own.dodge is not None and (skill := own.skill_named(DODGE)) and own.level_of(skill) != own.dodge:
        text = f"Dodge is also a skill, at {own.level_of(skill)}. Battles use the figure, {own.dodge}."
        yield Problem("warning", "dodge", text)
    if not own.weight:
        yield Problem("warning", "weight", "Without a weight, the host must ask for it at an amputation roll.")


def _spending(own: JorunisCharacter) -> Iterator[Problem]:
    if EDU in own.stats and own.occupation_cost > own.stat(EDU):
        text = f"The occupation costs {own.occupation_cost}, and Education is {own.stat(EDU)}."
        yield Problem("illegal", "occupation_cost", text)
    for pool in pools(own):
        place = "free" if pool.name == FREE else "pools"
        if pool.left < 0:
            yield Problem("illegal", place, f"{pool.name}: {pool.spent} points are spent, of {pool.size}.")
        elif pool.left:
            yield Problem("warning", place, f"{pool.name}: {names.counted(pool.left, 'point')} unspent.")
    for name, count in Counter(names.fold(skill.label) for skill in own.skills if skill.name.strip()).items():
        if count > 1:
            yield Problem("illegal", "skills", f'The skill "{name}" is on the sheet {count} times.')


def _skill(own: JorunisCharacter, skill: Skill, place: str) -> Iterator[Problem]:
    name, is_rolled = skill.label, not skill.is_certificate
    is_movement = names.fold(name).startswith(tuple(map(names.fold, MOVEMENT_SKILLS)))
    if not skill.name.strip():
        yield Problem("missing", place, "A skill has no name.")
    if is_rolled and skill.origin in file.STAT_FACTORS and not skill.stat:
        yield Problem("missing", place, f"Choose the stat that {name} starts from.")
    start, level = own.start_of(skill), own.level_of(skill)
    faults = {
        f"{name} starts at {start}, and no skill starts above {HIGHEST_START}.": start > HIGHEST_START,
        f"{name} is a Moon skill, and those are never automatic.": (skill.origin, skill.pool)
        == (file.AUTOMATIC, file.MOON),
        f"{name} comes from an occupation, and there is none.": skill.origin == file.OCCUPATION
        and not own.occupation.strip(),
        f"{name} has points from no pool. Choose its pool.": skill.points and not skill.pool,
        f"Only jump, climb and swim draw on that pool, not {name}.": skill.pool == file.MOVEMENT and not is_movement,
        f"Free points raise only occupation, pool and new skills, not {name}.": skill.free
        and not takes_free_points(skill),
        f"{name} is in the {skill.group} group, which is closed to this character.": skill.group
        and skill.group in own.closed_groups
        and (is_new(skill) or skill.origin == file.BOUGHT),
        f"{name} is new in step 6, so it has no points from step 5.": is_new(skill) and skill.points,
        f"{name} has a maximum of {skill.maximum}: it must be 100 to 140.": is_rolled
        and skill.maximum
        and skill.maximum not in MAXIMA,
        f"{name} is {level}, over its maximum.": is_rolled and level > (skill.maximum or MAXIMA[-1]),
        f"{name} has risen {skill.raises} times on one award, and the most is twice.": skill.raises > MOST_RAISES,
    }
    yield from (Problem("illegal", place, message) for message, holds in faults.items() if holds)
    if skill.is_certificate and level > _USUAL_RANKS:
        yield Problem("warning", place, f"{name} has rank {level}. Certificates usually run from 1 to 4.")


def _gear(own: JorunisCharacter) -> Iterator[Problem]:
    for number, weapon in enumerate(own.weapons, 1):
        place = f"weapons[{number}]"
        if weapon.kind == gear.DYSHA and own.race not in ("", tables.MUADRA):
            yield Problem("illegal", place, f"{weapon.label} is a dysha, which only a muadra weaves.")
        if not (weapon.values or weapon.effect):
            yield Problem("warning", place, f"{weapon.label} has no values, so the host must ask for one.")
        if own.skill_named(weapon.skill_name) is None:
            yield Problem("warning", place, f'{weapon.label} needs a skill called "{weapon.skill_name}".')
    for number, layer in enumerate(own.armour, 1):
        if not gear.complete([layer]):
            yield Problem("warning", f"armour[{number}]", f"{layer.name or 'Armour'} needs values and places to cover.")
    for number, wound in enumerate(own.wounds, 1):
        if tables.is_on_a_limb(wound.location) and not wound.side:
            yield Problem("warning", f"wounds[{number}]", f"{wound.location}: say on which side the wound is.")
