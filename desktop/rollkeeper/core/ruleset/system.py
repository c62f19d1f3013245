"""The contract between the engine and a rule system: the parts that a system fills in, and what its commands can see.

A function that takes a `Context` is a command. It only reads the state and yields events, and the engine applies
each event before the command goes on. A function that takes a `State` answers a question and changes nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Generic, NoReturn, TypeVar

from rollkeeper.core.common.errors import Refusal, RuleRefusal
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Adopted, Character, Problem
from rollkeeper.core.model.data import ChatDie, Combatant, Effect, Exchange, Mode, Rank, Roll
from rollkeeper.core.model.events import Event, Logged
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.model.returning import FindRegular, nobody
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset import defaults, display
from rollkeeper.core.ruleset.panel import PanelRules
from rollkeeper.core.ruleset.words import Words

ATTACK = display.ATTACK

Events = Iterator[Event]
Command = Callable[["Context"], Events]
Roller = Callable[[int], int]
# It takes the actor, the action's name, the target, and the `key=value` words of the line.
Act = Callable[["Context", Combatant, str, Combatant | None, Mapping[str, str]], Events]
CharacterT = TypeVar("CharacterT", bound=Character)


def _no_files(path: str) -> NoReturn:
    raise Refusal(f"{path} cannot be opened from here.")


@plain_data
class Rollers:
    """What the host has said about the names in chat. Keys are folded with `names.fold`."""

    hosts: frozenset[str] = frozenset()  # These people roll for the NPCs.
    aliases: Mapping[str, str] = field(default_factory=dict)  # Each name in chat leads to a combatant's name.


@dataclass(slots=True)
class Context:
    """Everything that a command can see while it decides."""

    state: State
    system: "RuleSystem"
    roll_die: Roller
    live: bool = False  # This is true in the window, where play goes on past whatever can wait.
    quiet: bool = False  # Nobody will read the log, so a command may skip the work of wording it.
    overrule: bool = False
    speaker: int | None = None  # This combatant acts in place of whoever's turn it is.
    member: int | None = None  # This one of those who share a phase is taking their own turn.
    previewing: bool = False  # The command will be thrown away, so the app rolls nothing that it need not.
    load_character: Callable[[str], Character] = _no_files
    load_text: Callable[[str], str] = _no_files
    saved: Callable[[], Mapping[str, Sequence[SavedCombatant]]] = dict  # It gives the host's NPCs, parties and waves.
    own_items: Callable[[], Mapping[str, Any]] = dict  # It gives what the host keeps for this system, such as charts.
    rollers: Rollers = field(default_factory=Rollers)
    # Only the window's own event remembers players. These find one by name and realm, and as a campaign left them.
    regular: FindRegular = nobody
    last_seen: Callable[[Combatant], Combatant | None] = lambda player: None
    fire_triggers: Command = defaults.no_events  # It is handed in, because a trigger is a line of the command language.

    def acting_as(self, who: int | None) -> "Context":
        """Returns the context in which someone acts: on their own turn if it is their phase, or else out of turn."""
        if who in self.state.acting and self.state.in_phase:
            return replace(self, speaker=None, member=who)
        return replace(self, speaker=None if who == self.state.turn else who, member=None)

    def forbid(self, reason: str | None) -> Iterable[Event]:
        """Refuses the command for a rule's reason, if there is one, unless the host is overruling."""
        if reason is None:
            return ()
        if not self.overrule:
            raise RuleRefusal(reason)
        return (Logged(f"The host overrules: {reason}", "overrule"),)


@plain_data
class Verb:
    """One word of the command language. The same declaration serves parsing, completion and help."""

    usage: str  # It starts with the word itself, as in `attack TARGET`.
    help: str
    run: Callable[[Context, Words], Events]
    acts: bool = False  # A name and a colon may stand before it.
    gives_way: bool = False  # It came after the first release, so a name or ability that begins with it comes first.

    @property
    def word(self) -> str:
        return self.usage.split()[0]


@plain_data
class Characters(Generic[CharacterT]):
    """How a system's characters are checked, shared, and carried into DiceMaster and into a battle."""

    _: KW_ONLY
    model: type[CharacterT]
    problems: Callable[[CharacterT], list[Problem]]
    summary: Callable[[CharacterT], str]  # It gives the build in one line.
    export_sheet: Callable[[CharacterT], ExportSheet]
    # It reads a sheet from DiceMaster or a sign-up list, as a new character or into one that exists.
    adopt: Callable[[ExportSheet, CharacterT | None], Adopted]
    # It gives the build as compact JSON values, with nothing private and as much flavour as the test allows.
    share_data: Callable[[CharacterT, Callable[[object], bool]], object]
    from_share: Callable[[Any], dict[str, object]]  # It reads what `share_data` gave, in this or any earlier release.
    battle_sheet: Callable[[CharacterT | None], dict[str, Any]]  # None stands for someone known only by name.
    starts_with: Mapping[str, object] = field(default_factory=dict)  # A character begun in the builder has these keys.
    as_spelt: Callable[[CharacterT], CharacterT] = lambda character: character  # It spells names as the rules do.
    trait_names: Callable[[], Sequence[str]] = tuple  # A sign-up list uses these to tell a trait from a player.


@plain_data
class Combatants:
    """What is counted and shown for each combatant."""

    _: KW_ONLY
    amend_sheet: Callable[[Mapping[str, Any], Mapping[str, str]], dict[str, Any]]  # It takes the keys of `add`.
    maxima: Callable[[State, Combatant], dict[str, int]]  # The engine keeps each meter's maximum in step with these.
    is_down: Callable[[Combatant], bool]
    trackers: Callable[[State, Combatant], list[display.Tracker]]
    report: Callable[[State, Combatant], dict[str, Any]]  # It gives the combatant's entry in `play --json`.
    down_word: Callable[[Combatant], str] = lambda combatant: "down"
    notes: Callable[[State, Combatant], list[str]] = lambda state, combatant: []  # They are shown on the board.
    arrived: Callable[[Context, Combatant], Events] = defaults.no_events  # It runs on joining, and at each new battle.
    edited: Callable[[Context, Combatant, Mapping[str, Any]], Events] = defaults.no_events  # It takes the old sheet.
    struck: Callable[[Context, Sequence[Event]], Events] = defaults.no_events  # It reverses a struck entry's facts.
    wound_keys: Sequence[str] = ()  # These facts and meters are kept, with health, when wounds carry over.
    effect_presets: Callable[[], Sequence[display.EffectPreset]] = tuple
    effect_glyph: Callable[[Effect], str] = lambda effect: ""


@plain_data
class Turns:
    """Initiative, and what happens as turns and rounds pass. A turn that is skipped still begins and ends."""

    _: KW_ONLY
    initiative_roll: Callable[[State, Combatant, bool], Roll]  # The flag is true for a tie-break.
    rank: Callable[[State, Combatant, Roll], Rank]  # The rank's score is None while dice are owed.
    has_action_left: Callable[[Combatant], bool]
    meters: Sequence[str]  # The engine refills these as each turn begins.
    goes_first: Callable[[State, Combatant], bool] = lambda state, combatant: False  # See P-2, on the Swift.
    is_lost: Callable[[State, Combatant], bool] = lambda state, combatant: False  # Such a turn passes by itself.
    began: Callable[[Context, Combatant], Events] = defaults.no_events
    ended: Callable[[Context, Combatant], Events] = defaults.no_events
    # Upkeep follows `began` and `ended`, but only once a round, however often the host gives the turn again.
    upkeep_before: Callable[[Context, Combatant], Events] = defaults.no_events
    upkeep_after: Callable[[Context, Combatant], Events] = defaults.no_events
    round_began: Command = defaults.no_events  # It may ask for initiative again, which holds up the round.
    round_ended: Command = defaults.no_events


@plain_data
class Actions:
    """What a combatant can do, and the system's own words in the command language."""

    _: KW_ONLY
    available: Callable[[State, Combatant], list[display.Action]]  # One that is not open now carries the reason.
    targets: Callable[[State, Combatant, str], list[display.Target]]
    act: Act
    react: Act | None = None
    offers: Callable[[State], list[display.Offer]] = lambda state: []  # These are legal at this very moment.
    personal_offers: Callable[[Combatant], list[display.Offer]] = lambda combatant: []  # They join a row's menu.
    own_names: Callable[[Combatant], Mapping[str, str]] = lambda combatant: {}  # Each leads to an action's name.
    verbs: Sequence[Verb] = ()
    vocabulary: Mapping[str, Sequence[str]] = field(default_factory=dict)  # It completes a usage's SKILL and the like.


@plain_data
class Exchanges:
    """What becomes of the exchanges that actions open. `kit.exchange_kinds` makes this from a table of kinds."""

    _: KW_ONLY
    resolve: Callable[[Context, Exchange], Events]  # The exchange is complete, and already closed.
    summarise: Callable[[State, Exchange], display.Summary]
    # It applies an exchange without dice, for `hit` and `miss`, and takes those who are hit.
    rule_on: Callable[[Context, Exchange, Sequence[Combatant]], Events] = defaults.not_an_attack
    # It runs after every command, and returns the exchange brought up to date, or None to drop it.
    review: Callable[[State, Exchange], Exchange | None] = defaults.while_all_present
    chance: Callable[[State, Exchange], display.Chance | None] = defaults.nothing  # The exchange has just been opened.
    reroll_chance: Callable[[Exchange, int], float | None] = defaults.nothing  # It takes the index of the roll.
    # Even a brief telling of the result keeps these words. It takes the exchange and the events of its result.
    remark: Callable[[Exchange, Sequence[Event]], str] = lambda exchange, events: ""


@plain_data
class Dice:
    """How a system's rolls are described, typed and changed. The defaults suit a single kept die."""

    _: KW_ONLY
    typed_numbers: tuple[str, str] = ("kept dice", "17 4")  # It names what the short forms take, with an example.
    numbers_run_on: bool = False  # Numbers left over in a short form go to the exchange that follows.
    in_minecraft_log: bool = False  # Its rolls reach Minecraft's log, which the window then offers to follow.
    rolls_under: bool = False  # Low dice are the lucky ones.
    describe: Callable[[Roll], str] = defaults.describe_dice
    with_mode: Callable[[Roll, Mode], Roll | None] = defaults.keep_one_die  # None refuses `adv` and `dis`.
    # It completes a roll from a whole pool on one line of chat, or returns None if that pool does not answer it.
    with_pool: Callable[[State, Roll, ChatDie], Roll | None] = defaults.nothing
    faces: Callable[[Roll], list[display.Face] | None] = defaults.nothing  # It is for drawing dice in another way.
    total: Callable[[Roll], str] = lambda roll: ""  # It says in words what a whole pool comes to.
    chat_command: Callable[[Roll], str | None] = defaults.nothing  # It is what a player types, if that is not /roll.
    report: Callable[[Roll], dict[str, Any]] = lambda roll: {}  # It adds keys to `waiting` in `play --json`.
    luck: Callable[[Roll], tuple[float, float] | None] = defaults.nothing  # It gives a result and its average.
    # It follows each die from chat, and takes the exchange's id and the roll's index.
    heard: Callable[[Context, int, int, ChatDie], Events] = defaults.no_events
    reroll_offer: Callable[[Combatant], display.Reroll | None] = defaults.nothing
    reroll: Callable[[Context, Combatant, int | None], Events] | None = None  # It takes the new die, if that is known.


class Checks(ABC):
    """How a system makes checks and roll calls. `asked` is what `read` made of the host's words, and is stored."""

    usage: str  # These fields may be given without their keys, as in `SKILL [DIFFICULTY]`.
    about = ""  # It says how a check is made, and whose ruling that is.
    adds_any_bonus = False  # Otherwise DiceMaster's bonus counts only on a line that names the skill.

    @abstractmethod
    def fields(self, state: State) -> tuple[display.Field, ...]:
        """Lists what a check can be given, beginning with the fields in `usage`."""

    @abstractmethod
    def read(self, state: State, options: Mapping[str, str]) -> dict[str, str]:
        """Checks the fields and spells them out. One that was left blank is missing from `options`."""

    @abstractmethod
    def subject(self, asked: Mapping[str, str]) -> str:
        """Names what is tested, such as `Strength`."""

    @abstractmethod
    def goal(self, asked: Mapping[str, str]) -> str:
        """Returns the words that follow the subject, such as ` against 15`, or nothing."""

    @abstractmethod
    def roll(self, state: State, combatant: Combatant, asked: Mapping[str, str]) -> Roll: ...

    @abstractmethod
    def judge(self, roll: Roll, asked: Mapping[str, str]) -> display.Verdict:
        """Says how a roll with all its dice has turned out."""

    def with_bonus(
        self, state: State, roll: Roll, asked: Mapping[str, str], bonus: int
    ) -> tuple[int | None, dict[str, Any]] | None:
        """Returns the sheet's rank in the skill, and how the roll's data changes if `bonus` is the rank instead."""
        return None

    def concluded(self, context: Context, roll: Roll, asked: Mapping[str, str]) -> Events:
        """Yields what follows from one person's result."""
        yield from ()


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class RuleSystem:
    """A rule system, as a record of its parts. Each system's `system.py` makes one, called `SYSTEM`."""

    key: str
    title: str
    characters: Characters[Any]
    combatants: Combatants
    turns: Turns
    actions: Actions
    exchanges: Exchanges
    dice: Dice = field(default_factory=Dice)
    checks: Checks
    panel: PanelRules
    switches: Sequence[display.Switch] = ()
    table_articles: Callable[[], Sequence[display.Article]] = tuple  # They join the written rules reference.
    opening_lines: Sequence[str] = ()  # A new event in the window begins with these commands.

    def new_character(self, data: Mapping[str, object]) -> Character:
        """Makes a character from the keys of a character file, or raises pydantic's error."""
        character: Character = self.characters.model.model_validate(data)
        return character
