import json
import tomllib

import pytest

from rollkeeper import systems
from tests.support import FIXTURES, PROFILES

CASES = tomllib.loads((FIXTURES / "odds.toml").read_text(encoding="utf-8"))["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["args"]))
def test_the_exact_figures(cli, case):
    status, out, _ = cli("odds", *case["args"], "--json")
    assert status == 0
    for key, expected in case["expect"].items():
        assert json.loads(out)[key] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("key", systems.available())
def test_every_system_has_odds_as_text_and_as_json(cli, key):
    required = [
        word for each in systems.odds_form(key).options if each.required for word in (f"--{each.key}", each.default)
    ]
    assert "%" in cli("odds", key, *required)[1]
    assert json.loads(cli("odds", key, *required, "--json")[1])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["wanderer", "--attacker", "Atacker"], 'Did you mean "Attacker"'),
        (["sonder", "--attack", 101, "--defense", 1], "--attack must be from 0 to 100"),
        (["sonder", "--attack", 1, "--defense", 1, "--attack-dc", 11], "--attack-dc must be from 2 to 10"),
        (["chess"], 'no rule system "chess"'),
    ],
)
def test_refusals(cli, arguments, reason):
    status, out, error = cli("odds", *arguments, "--json")
    assert (status, out, reason in error) == (1, "", True)


def test_a_missing_pool_is_a_wrong_call(cli):
    with pytest.raises(SystemExit, match="2"):
        cli("odds", "sonder", "--attack", 5)


def test_a_forecast_is_repeatable_from_its_seed(cli):
    script = next((PROFILES / "wanderer").glob("*.rk"))
    first, again = (json.loads(cli("forecast", script, "--battles", 60, "--seed", 3, "--json")[1]) for _ in range(2))
    assert first == again
    assert (first["battles"], list(first["wins"]), sum(first["wins"].values())) == (60, ["party", "foes"], 1)
    assert 1 <= first["rounds"]["median"] <= first["rounds"]["p90"]


def test_a_forecast_that_cannot_be_made_says_why(cli, tmp_path):
    (script := tmp_path / "alone.rk").write_text("system wanderer\nadd Aria party")
    assert cli("forecast", script) == (1, "", "A forecast needs someone standing on each of two sides.\n")
    assert "--battles must be from 1" in cli("forecast", script, "--battles", 0)[2]


def test_phases_are_priced_by_their_own_flag(cli, tmp_path):
    (script := tmp_path / "sides.rk").write_text("system wanderer\nadd P x4 party\nadd Ogre foes\nphases sides")
    usual, quick = (
        json.loads(cli("forecast", script, "--battles", 20, "--seed", 3, "--json", *flags)[1])["minutes"]["p90"]
        for flags in ([], ["--phase-seconds", 100, "--turn-seconds", 7])
    )
    assert usual == pytest.approx(3 * quick)
    assert "--phase-seconds must be from 1" in cli("forecast", script, "--phase-seconds", 0)[2]
