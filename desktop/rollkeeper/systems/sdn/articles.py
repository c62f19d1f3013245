"""The pages of the rules reference that are worked out from SDN's tables."""

from rollkeeper.core.ruleset.display import Article
from rollkeeper.systems.sdn import odds, tables


def table_articles() -> list[Article]:
    dice = (f"From level {level}: d{sides}." for level, sides in tables.DIE_FROM_LEVEL.items())
    bands = (f"From Mobility {max(score, 1)}: {band}." for score, band in tables.BAND_FROM_MOBILITY.items())
    chances = (
        f"T {target}: " + ", ".join(f"{float(p):.0%} {result}" for result, p in odds.check_odds(target).items())
        for target in range(1, tables.SIDES + 2)
    )
    return [
        Article("Tables", "The damage die", "\n".join(dice), glyph="dice_d6"),
        Article("Tables", "How far a move goes", "\n".join(bands), glyph="run"),
        Article("Tables", "The odds of a check", "\n".join(chances), glyph="percent"),
    ]
