"""Seeded random battles, with every kind of command thrown in at every kind of moment."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollkeeper.app.encounter.encounter import Encounter
from rollkeeper.core.commands.completion import complete
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.apply import apply, inverse
from rollkeeper.core.model.state import State
from rollkeeper.core.play import exchanges, tray
from rollkeeper.core.ruleset.system import Rollers
from rollkeeper.core.ruleset.words import quote
from rollkeeper.storage.journal import Journal
from rollkeeper.systems.wanderer.tables import RULES, TRAITS
from tests.support import Battle, chat_text, environment


def random_step(fight, rng):
    everyone = [c.name for c in fight.state.combatants.values()] or ["Nobody"]
    who, other = quote(rng.choice(everyone)), quote(rng.choice(everyone))
    die, second = (rng.choice([1, 2, 19, 20, rng.randint(1, 20)]) for _ in range(2))
    trait, switch = rng.choice(list(TRAITS)), rng.choice(RULES.switches)
    traits = ", ".join(rng.sample(list(TRAITS), 5))
    if rng.random() < 0.08:
        fight.paste(chat_text(*(f"{rng.choice([*everyone, 'Host'])} {rng.randint(1, 20)}" for _ in range(3))))
        return
    common = [
        f"{who} {die} {second}",
        f"{die} {second}",
        f'use "{trait}"',
        f'use "{trait}" {who}',
        "auto",
        "resolve",
        "next",
    ]
    rare = [
        f'add P{rng.randint(1, 5)} party traits="{traits}"',
        f'add Ghoul x2 foes hp=2 inspiration=1 actions={rng.randint(1, 2)} traits="{traits}"',
        *(f"{verb} {who}" for verb in ("attack", "remove", "adv", "dis", "flat", "hit", "turn", "initiative", "auto")),
        *(f"{verb} {who} {die}" for verb in ("roll", "inspire", "inspire")),
        *("start", "start now", "resolve ready", "miss", "cancel", "drop", f"inspire {who}", f"check {who} Mind 10"),
        *(f"hp {who} {rng.randint(-5, 5):+}", f"{who}: attack {other}", f'! {who}: use "Attack All"'),
        *(
            f"effect {who} Taunt",
            f"clear {who} Rally",
            f'set {who} traits="{traits}" side={rng.choice(["party", "foes"])}',
        ),
        *(f"{verb} {who}" for verb in ("delay", "away", "back", "back", "conceal", "reveal", "buff Luck turns=2")),
        *("delay", "strike", "strike 3", "pause", "auto npcs", "call Mind 12", "call close", "hp foes -1"),
        *(f"place {who} after {other}", f"delay {who} {other}", "debuff Fog all rounds=1 like=Enfeeble"),
        f"rule {switch.name} {rng.choice(list(switch.values))}",
        rng.choice(["battle", *["start now"] * 5]),
    ]
    fight(rng.choice(["", "", "", "! "]) + rng.choice(common * 4 + rare))


def check_invariants(fight):
    state, system = fight.state, fight.encounter.system
    assert all(0 <= m.value <= m.maximum for c in state.combatants.values() for m in c.meters.values())
    assert len(set(state.order)) == len(state.order)
    assert set(state.order) <= set(state.combatants)
    assert state.turn is None or state.turn in state.order
    assert state.round or not state.order
    assert all(roll.who in state.combatants for exchange in state.stack for roll in exchange.rolls)
    assert all(set(effect.holders) <= set(state.combatants) for effect in state.effects.values())
    assert all(exchanges.summarise(state, system, exchange).title for exchange in state.stack)
    assert all(tray.why_waiting(fight.encounter.context(), heard) for heard in state.tray)
    assert len(fight.board.rows) == len(state.combatants)


def play_at_random(fight, seed, attempts):
    """Returns the state after each step."""
    rng, states = random.Random(seed), [State()]
    fight.encounter.rollers = Rollers(hosts=frozenset({"host"}))
    for _ in range(attempts):
        before = fight.state.copy()
        try:
            random_step(fight, rng)
        except Refusal:
            assert fight.state == before
        else:
            states.append(fight.state.copy())
            check_invariants(fight)
    return states


@pytest.mark.parametrize("seed", range(12))
def test_undo_restores_exactly_and_the_stored_log_replays_to_the_live_state(battle, seed):
    fight = battle(start=False, live=seed % 2 == 0)
    states = play_at_random(fight, seed, 450)
    assert len(states) > 100

    replayed = State()
    for step in Journal(fight.database, fight.encounter.id).steps(0, len(states) - 1):
        for event in step.events:
            apply(replayed, event)
    assert replayed == fight.state == Encounter(fight.database, fight.encounter.id, environment(), live=True).state

    for expected in reversed(states[:-1]):
        assert fight("undo").state == expected
    for expected in states[1:60]:
        assert fight("redo").state == expected


@pytest.mark.parametrize("seed", range(2))
def test_every_inverse_takes_its_event_back(battle, seed):
    fight, state = battle(start=False), State()
    steps = Journal(fight.database, fight.encounter.id).steps(0, len(play_at_random(fight, seed, 300)) - 1)
    for event in (event for step in steps for event in step.events):
        trial, back = state.copy(), inverse(state, event)
        if back is not None:
            apply(trial, event)
            apply(trial, back)
            trial.next_id, trial.last_is_fresh, trial.departed = state.next_id, state.last_is_fresh, state.departed
            for derived in ("former_names", "declarations", "results", "times_attacked", "last_target"):
                setattr(trial, derived, getattr(state, derived))
            assert trial == state
            assert list(trial.exchanges) == list(state.exchanges)
        apply(state, event)


VOCABULARY = 'add use roll hp set rule check hit react adjust effect aria g1 heal all x2 party 17 -1 ² ٣ ! : = hp= " ""'
WORDS = st.sampled_from(VOCABULARY.split())


@settings(max_examples=250)
@given(st.lists(WORDS | st.text(max_size=4), max_size=6).map(" ".join))
def test_any_line_is_carried_out_or_refused_with_a_reason(line):
    fight = Battle()
    try:
        fight.set_up(["Aria party traits=Heal", "Gnoll x2 foes"])
        assert 0 <= complete(fight.encounter.context(), line).start <= len(line)
        fight(line)
    except Refusal as refusal:
        assert str(refusal)  # noqa: PT017 (either outcome is right)
    finally:
        fight.close()
