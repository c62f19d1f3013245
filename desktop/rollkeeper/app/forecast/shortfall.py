"""Why no candidate fits: the time, the odds, or the two together."""

from collections.abc import Sequence

from rollkeeper.app.forecast.fitting import Candidate
from rollkeeper.core.common import names


def _nearest_time(candidates: Sequence[Candidate]) -> str:
    return names.counted(round(min(candidates, key=lambda each: each.time_miss).minutes), "minute")


def _nearest_odds(candidates: Sequence[Candidate]) -> str:
    return names.percent(min(candidates, key=lambda each: each.odds_miss).wins)


def explain(tried: Sequence[Candidate]) -> str:
    wish = tried[0].wish
    time, odds = names.counted(round(wish.minutes), "minute"), names.percent(wish.wins)
    on_time, on_odds = [c for c in tried if c.time_miss <= 1], [c for c in tried if c.odds_miss <= 1]
    if not on_time and not on_odds:
        # The search follows the time, so it says nothing of the odds at other lengths.
        closest = [min(tried, key=lambda each: each.time_miss)]
        return (
            f"The time cannot be met: the closest to {time} is {_nearest_time(closest)}, "
            f"in which the party wins {_nearest_odds(closest)}."
        )
    if not on_time:
        return f"The time cannot be met: a fight that the party wins about {odds} takes {_nearest_time(on_odds)}."
    at_that_length = f"in a fight of about {time}, the party wins {_nearest_odds(on_time)}"
    if not on_odds:
        return f"The odds cannot be met: {at_that_length}."
    return (
        f"The time and the odds cannot both be met: {at_that_length}, "
        f"and one that it wins about {odds} takes {_nearest_time(on_odds)}."
    )
