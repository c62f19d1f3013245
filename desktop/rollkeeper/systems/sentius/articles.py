"""The part of the rules reference that is made from the tables."""

from rollkeeper.core.common import names
from rollkeeper.core.ruleset.display import Article
from rollkeeper.systems.sentius.tables import PROFESSIONAL, RANKS, RULES, UNTRAINED, Ancestry, WeaponType, rank_text
from rollkeeper.systems.sentius.weapons import OTHER


def ancestry_text(ancestry: Ancestry) -> str:
    if not ancestry.raises:
        return "All abilities alike"
    return f"{ancestry.raises} {RULES.ranks[PROFESSIONAL]}\n{ancestry.lowers} {RULES.ranks[UNTRAINED]}"


def _weapon_text(row: WeaponType) -> str:
    extras = [f"AR -{row.piercing} for that hit"] * bool(row.piercing) + ["no use underwater"] * (
        not row.fires_underwater
    )
    return ", ".join([f"{row.span} Wounds", *row.traits, *extras]) + "."


def from_tables() -> list[Article]:
    stages = (f"{name} {-stage}" for stage, name in enumerate(RULES.difficulties))
    return [
        Article("Tables", "Ranks", f"{names.listing(map(rank_text, RANKS))}. The author later dropped the last."),
        Article("Tables", "Difficulty", f"{names.listing(stages)}."),
        Article("Tables", "Sizes", f"From the smallest: {names.listing(RULES.sizes)}."),
        *(Article("Ancestries", name, ancestry_text(row), glyph=row.glyph) for name, row in RULES.ancestries.items()),
        *(
            Article(
                "Actions",
                name,
                f"{row.text}{' Both actions.' * (row.cost > 1)}{' Up to twice a round.' * (row.limit > 1)}",
                glyph=row.glyph,
            )
            for name, row in RULES.actions.items()
        ),
        *(
            Article("Weapons", name, _weapon_text(row), glyph=row.glyph)
            for name, row in RULES.weapons.items()
            if name != OTHER
        ),
        *(Article("Weapon traits", name, text) for name, text in RULES.traits.items()),
        *(Article("Conditions", name, row.text, glyph=row.glyph) for name, row in RULES.conditions.items()),
    ]
