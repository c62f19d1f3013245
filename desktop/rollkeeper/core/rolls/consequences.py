"""What passing or failing a check brings: a change of HP, an effect, or a step of the group's progress bar."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rollkeeper.core.combatants import effects, health, meters, records
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.events import Logged
from rollkeeper.core.ruleset.system import Context, Events

KEYS = PASS, FAIL, PROGRESS, TURNS = "pass", "fail", "progress", "turns"


def read(context: Context, options: dict[str, str]) -> dict[str, str]:
    """Takes these keys out of a check's options, and refuses a value that could not be applied later."""
    stakes = {key: options.pop(key) for key in KEYS if key in options}
    for key in (PASS, FAIL):
        for part in _parts(stakes.get(key, "")):
            if names.is_number(part):
                names.signed_number(part)
    if TURNS in stakes:
        names.whole_number(stakes[TURNS], TURNS, 1, 99)
    if PROGRESS in stakes:
        names.whole_number(stakes[PROGRESS], PROGRESS)
        if records.progress(context.state) is None:
            raise Refusal("There is no progress bar for progress= to move. `progress Ritual 10` begins one.")
    return stakes


def _parts(text: str) -> list[str]:
    """Splits `-1, Poisoned` into its change of HP and its effect."""
    return [part.strip() for part in text.split(",") if part.strip()]


def apply(context: Context, asked: Mapping[str, str], results: Sequence[tuple[int, bool | None]]) -> Events:
    """Gives each roller what their result brings. A check with no difficulty is neither passed nor failed."""
    for event in _consequences(context, asked, results):
        yield replace(event, secret=True) if isinstance(event, Logged) and asked.get("secret") else event


def _consequences(context: Context, asked: Mapping[str, str], results: Sequence[tuple[int, bool | None]]) -> Events:
    for key, wanted in ((FAIL, False), (PASS, True)):
        whom = [who for who, passed in results if passed is wanted]
        for part in _parts(asked.get(key, "")) if whom else ():
            if names.is_number(part):
                yield from _change_health(context, whom, names.signed_number(part))
            else:
                yield from _give_effect(context, whom, part, int(asked.get(TURNS, 0)), harmful=not wanted)
    passes = sum(passed is True for _, passed in results)
    if PROGRESS in asked and passes and records.progress(context.state) is not None:
        yield from records.advance(context, passes * names.whole_number(asked[PROGRESS], PROGRESS))


def _change_health(context: Context, whom: Sequence[int], by: int) -> Events:
    state = context.state
    for combatant in (state.combatants[who] for who in whom):
        bar = next(t for t in context.system.combatants.trackers(state, combatant) if t.style == "health")
        if not bar.maximum:
            yield Logged(f"{combatant.mention}'s {bar.label} is not known, so {by:+} is left to the host.", secret=True)
        elif meters.room(combatant, bar.meter, by):
            yield from meters.change(combatant, bar.meter, by)
            yield health.told(context, combatant)


def _give_effect(context: Context, whom: Sequence[int], name: str, turns: int, *, harmful: bool) -> Events:
    """Gives an effect in the host's words. One that has the name of the system's own acts like that."""
    known = (preset.effect.name for preset in context.system.combatants.effect_presets())
    like = next((each for each in known if names.fold(each) == names.fold(name)), "")
    yield from effects.give_freely(context, whom, like or name, turns=turns, like=like, harmful=harmful)
