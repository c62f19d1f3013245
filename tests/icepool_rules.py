"""Sonder's dice, written afresh for icepool, which judges our odds and is timed beside them."""

import icepool


class Successes(icepool.MultisetEvaluator):
    def __init__(self, dc, focus):
        self.dc, self.focus = dc, focus

    def initial_state(self, order, outcomes, *sizes):
        return 0, False

    def next_state(self, state, order, outcome, count):
        successes, mended = state
        if outcome >= self.dc:
            return successes + count * (2 if outcome == 10 else 1), mended
        return successes, mended or (count > 0 and outcome + self.focus >= self.dc)

    def final_outcome(self, state, *rest):
        return state[0] + state[1]


def wounds(attack, defense, ac, light):
    """Each pool is its dice, DC and focus."""

    def wound(own, other):
        if own < other:
            return "miss"
        return ("minor", "moderate", "major")[min(max(max(own - other, 1) - ac, 1), 2 if light else 3) - 1]

    pools = (
        Successes(dc, focus).evaluate(icepool.d10.pool(dice)) if dice else 0 for dice, dc, focus in (attack, defense)
    )
    found = icepool.map(wound, *pools)
    return {kind: float(found.probability(kind)) for kind in ("miss", "minor", "moderate", "major")}
