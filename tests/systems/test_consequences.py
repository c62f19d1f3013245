from contextlib import closing

from rollkeeper.systems.sdn.tables import ATTRIBUTES
from tests.support import Battle


def test_an_sdn_check_that_waits_for_a_score_has_its_consequences():
    with closing(Battle(live=True, system="sdn")) as fight:
        fight("add Aria party", "add Brén party", "progress Ritual 10")
        fight(
            f"call {ATTRIBUTES[0]} pass=Inspired fail=Shaken progress=2", "roll Aria 1 1", "roll Brén 10 10", "resolve"
        )
        assert not fight.state.effects
        fight("answer 5", "answer 5")
        fight("resolve")
        held = {effect.name: fight.state.name(*effect.holders) for effect in fight.state.effects.values()}
        assert held == {"Inspired": "Aria", "Shaken": "Brén"}
