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


def advice(nearest: Candidate, in_phases: float | None = None) -> str:
    """Says what would bring the nearest candidate closer. `in_phases` is its minutes with phases on, if known."""
    wish, told = nearest.wish, []
    is_long = nearest.time_miss > 1 and nearest.minutes > wish.minutes
    is_hard = nearest.odds_miss > 1 and nearest.wins < wish.wins
    is_easy = nearest.odds_miss > 1 and not is_hard
    # An easy fight needs more enemies, and phases make the time for them.
    if (is_long or is_easy) and in_phases is not None and in_phases < nearest.minutes:
        told.append(f"With phases it would take about {names.counted(round(in_phases), 'minute')}.")
    elif (is_long or is_easy) and in_phases is None and not nearest.tally.has_phases:
        told.append("Phases would save time in a large party.")
    if (is_long or is_hard) and nearest.count > 1:
        told.append(f"Fewer NPCs or waves would make it {'shorter' if is_long else 'safer'}.")
    elif is_hard:
        told.append("Fewer actions or less damage would make it safer.")
    if is_easy:
        told.append("NPCs that hit harder would make it more dangerous.")
    if nearest.time_miss > 1 and not is_long:
        told.append("Another wave of weak NPCs would make it longer.")
    return " ".join(told)
