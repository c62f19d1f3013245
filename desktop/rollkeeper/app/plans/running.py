"""The commands that run a plan. The event holds its own copy, so undo and hand-over keep the scene reached."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rollkeeper.app.host import presets
from rollkeeper.app.plans.plan import MOST_SCENES, Check, Npc, Plan, Scene, Wave
from rollkeeper.core.combatants import records
from rollkeeper.core.combatants.records import SCENE
from rollkeeper.core.commands import line as language
from rollkeeper.core.commands import story_verbs
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.events import Logged, Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.play import engine, roster, triggers, waves
from rollkeeper.core.ruleset.system import Command, Context, Events
from rollkeeper.core.ruleset.words import straighten
from rollkeeper.share import narration

_PLAN, _CALLED, _RULES_BEFORE = "plan", "checks-called", "rules-before-scene"


@plain_data
class Running:
    key: str  # The library of the host who began it keeps the plan under this.
    plan: Plan
    index: int  # It is -1 before the first scene.
    called: tuple[str, ...]  # These are the titles of the scene's checks that have been called.

    @property
    def scene(self) -> Scene | None:
        return self.plan.scenes[self.index] if self.index >= 0 else None

    @property
    def upcoming(self) -> Scene | None:
        return next(iter(self.plan.scenes[self.index + 1 :]), None)


def running(state: State) -> Running | None:
    """Returns None if the event has no plan, or one that cannot be read. Its battle can still be played."""
    try:
        key, stored = state.records[_PLAN]
        plan, reached = Plan.model_validate(stored), state.records.get(SCENE)
    except (KeyError, TypeError, ValueError):
        return None
    index = next((index for index, scene in enumerate(plan.scenes) if scene.id == reached), -1)
    return Running(str(key), plan, index, tuple(state.records.get(_CALLED, ())))


def _required(state: State) -> Running:
    if (now := running(state)) is None:
        raise Refusal("This event has no plan.")
    return now


def adopt(context: Context, key: str, plan: Plan) -> Events:
    """Gives the event a plan, which waits before its first scene."""
    yield Recorded(_PLAN, [key, plan.model_dump(mode="json")])
    yield Recorded(SCENE, None)
    yield Logged(f"The plan is {plan.label}, with {names.counted(len(plan.scenes), 'scene')}.", secret=True)


def update(context: Context, plan: Plan) -> Events:
    """Takes in the host's edits. The scene in play keeps its place, even if it was deleted from the plan."""
    now, scenes = _required(context.state), list(plan.scenes)
    if now.scene is not None and now.scene.id not in [scene.id for scene in scenes]:
        scenes.insert(now.index, now.scene)
    edited = plan.model_copy(update={"scenes": scenes[:MOST_SCENES]})
    if edited != now.plan:
        yield Recorded(_PLAN, [now.key, edited.model_dump(mode="json")])
        yield Logged("The event now follows the edited plan.", secret=True)


def put_away(context: Context) -> Events:
    """Goes on without the plan. The battle stays as it is."""
    now = _required(context.state)
    yield from (Recorded(key, None) for key in (_PLAN, SCENE, _CALLED, _RULES_BEFORE))
    yield Logged(f"The plan {now.plan.label} is put away.", secret=True)


def next_scene(context: Context) -> Events:
    now = _required(context.state)
    if now.upcoming is None:
        raise Refusal("This is the plan's last scene.")
    yield from go_to(context, now.index + 1)


def go_to(context: Context, index: int) -> Events:
    yield from begin_scene(context, _required(context.state).plan.scenes[index])


def call_check(context: Context, check: Check) -> Events:
    yield from language.run_line(_as_data(context), check.line)
    yield Recorded(_CALLED, [*context.state.records.get(_CALLED, ()), check.title])


def _as_data(context: Context) -> Context:
    """A plan may be someone else's, so its lines get a context that can read no file."""
    bare = Context(context.state, context.system, context.roll_die)
    return replace(context, load_character=bare.load_character, load_text=bare.load_text, overrule=False)


def skipping(context: Context, what: str, command: Command) -> Events:
    """Runs one part of a scene. If it is refused the host is told, and the evening goes on without it."""
    try:
        yield from engine.attempt(_as_data(context), command)
    except Refusal as refusal:
        yield Logged(f"{what} was skipped: {refusal}", "overrule", secret=True)


def begin_scene(context: Context, scene: Scene) -> Events:
    """Clears away the scene before, and sets this one up. The host starts its fight."""

    def part(what: str, command: Callable[..., Events], **arguments: object) -> Events:
        return skipping(context, what, partial(command, **arguments))

    yield from _clear_away(context, rested=scene.rested)
    yield Recorded(SCENE, scene.id)
    yield Logged(f"Scene: {names.one_line(scene.label)}", "round")
    for paragraph in narration.paragraphs(scene.narration):
        yield Logged(paragraph, "narration")
    before = presets.in_force(context.state, context.system)
    for name, value in scene.rules.items():
        yield from part(f"The house rule {name}", roster.set_rule, name=name, value=value)
    after = presets.in_force(context.state, context.system)
    yield Recorded(_RULES_BEFORE, {name: value for name, value in before.items() if after[name] != value} or None)
    for npc in scene.npcs:
        yield from part(npc.label, _add, npc=npc)
    for wave in scene.waves:
        yield from part(f"The wave {wave.name}", _hold, wave=wave)
    for line in scene.lines:
        if not language.is_blank(line):
            yield from part(f"`{line}`", language.run_line, line=line)
    awaited = [(wave.when, waves.line_for(wave.name)) for wave in scene.waves if wave.when.strip()]
    # Waves come first, so that `foes down` brings the next wave before it brings the closing words.
    for when, line in [*awaited, *((each.when, each.line) for each in scene.triggers)]:
        yield from part(f"The trigger for {when}", _arm_silently, when=when, line=line)


def _clear_away(context: Context, *, rested: bool) -> Events:
    state = context.state
    has_npcs = any(not each.is_player for each in state.combatants.values())
    if state.is_under_way or state.exchanges or has_npcs or (rested and SCENE in state.records):
        yield from roster.new_battle(context, keep_wounds=not rested)
    if SCENE in state.records and records.progress(state):
        yield from records.drop_progress(context)
    for name, value in state.records.get(_RULES_BEFORE, {}).items():
        yield from roster.set_rule(context, name, value)
    yield from [Recorded(key, None) for key in (records.TRIGGERS, records.WAVES, _CALLED) if key in state.records]


def _add(context: Context, npc: Npc) -> Events:
    yield from roster.add(context, npc.label, npc.side, npc.keys)


def _hold(context: Context, wave: Wave) -> Events:
    if not wave.name.strip() or names.fold(wave.name) in map(names.fold, waves.waiting(context.state)):
        raise Refusal("Each wave needs a name of its own.")
    members = [(npc.label, npc.side, npc.keys) for npc in wave.npcs]
    yield from waves.hold(context, wave.name, members, narration.paragraphs(wave.narration))


def _arm_silently(context: Context, when: str, line: str) -> Events:
    """The scene lists its triggers, and a line for each would push its narration out of the log."""
    return (event for event in arm(context, when, line) if not isinstance(event, Logged))


def arm(context: Context, when: str, line: str) -> Events:
    yield from triggers.arm(context, story_verbs.read_trigger(context, straighten(when), line.strip()))
