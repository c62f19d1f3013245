"""Makes the part of the rules reference that comes from the rule tables."""

from rollkeeper.core.common import names
from rollkeeper.core.ruleset.display import Article
from rollkeeper.systems.sentius.tables import PROFESSIONAL, RANKS, RULES, UNTRAINED, Ancestry, WeaponType, rank_text
from rollkeeper.systems.sentius.weapons import OTHER


def ancestry_text(ancestry: Ancestry) -> str:
    if not ancestry.raises:
        return "All abilities alike"
    return f"{ancestry.raises} {RULES.ranks[PROFESSIONAL]}\n{ancestry.lowers} {RULES.ranks[UNTRAINED]}"


def _weapon_text(row: WeaponType) -> str:
    parts = [f"{row.span} Wounds", *row.traits]
    if row.piercing:
        parts.append(f"AR -{row.piercing} for that hit")
    if not row.fires_underwater:
        parts.append("no use underwater")
    return ", ".join(parts) + "."


def _action_text(name: str) -> str:
    row = RULES.actions[name]
    return f"{row.text}{' Both actions.' if row.cost > 1 else ''}{' Up to twice a round.' if row.limit > 1 else ''}"


def _skills_text() -> str:
    lines = ["The author's prototype has these skills, and limits each to the better of two abilities. We only warn."]
    for pair in sorted(set(RULES.skill_abilities.values())):
        skills = (skill for skill, own in RULES.skill_abilities.items() if own == pair)
        lines.append(f"{names.listing(pair)}: {', '.join(skills)}.")
    return "\n".join(lines)


def from_tables() -> list[Article]:
    weapons = {name: row for name, row in RULES.weapons.items() if name != OTHER}
    stages = (f"{name} {-stage}" for stage, name in enumerate(RULES.difficulties))
    return [
        Article("Tables", "Ranks", f"{names.listing(map(rank_text, RANKS))}. The author later dropped the last."),
        Article("Tables", "Difficulty", f"{names.listing(stages)}."),
        Article("Tables", "Sizes", f"From the smallest: {names.listing(RULES.sizes)}."),
        Article("Provisional", "Skills and their abilities (provisional)", _skills_text()),
        *(Article("Ancestries", name, ancestry_text(row), glyph=row.glyph) for name, row in RULES.ancestries.items()),
        *(Article("Actions", name, _action_text(name), glyph=row.glyph) for name, row in RULES.actions.items()),
        *(Article("Weapons", name, _weapon_text(row), glyph=row.glyph) for name, row in weapons.items()),
        *(Article("Weapon traits", name, text) for name, text in RULES.traits.items()),
        *(Article("Conditions", name, row.text, glyph=row.glyph) for name, row in RULES.conditions.items()),
    ]
