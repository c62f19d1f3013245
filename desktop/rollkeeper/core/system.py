"""What a rule system gives the engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rollkeeper.core.character import Adopted, Character, Problem
from rollkeeper.core.display import Action, Briefing, Chance, EffectPreset, Face, Offer, Reroll, Switch, Target, Tracker
from rollkeeper.core.errors import Refusal
from rollkeeper.core.events import Event
from rollkeeper.core.export import ExportSheet
from rollkeeper.core.model import Combatant, Effect, Exchange, Heard, Mode, Rank, Roll
from rollkeeper.core.state import State
from rollkeeper.core.table import Events, Table

if TYPE_CHECKING:
    from rollkeeper.core.aid import Aid
    from rollkeeper.core.language.words import Verb
    from rollkeeper.core.reference import Article
    from rollkeeper.core.roll_call import Checks

ATTACK = "Attack"  # The action behind `attack` and its short form.


class RuleSystem(ABC):
    """Methods that take a `Table` are commands: they read the state and yield events."""

    key: str
    title: str
    character_type: type[Character]
    typed_numbers = ("kept dice", "17 4")  # What the short forms take, and an example.
    numbers_run_on = False  # Whether numbers left over in a short form go to the exchange that follows.
    rolls_under = False  # Whether low dice are the lucky ones.
    wound_keys: Sequence[str] = ()  # Facts and meters, beside health, that are kept when wounds carry over.
    turn_meters: Sequence[str] = ()  # The engine refills these as each turn begins.
    checks: "Checks"
    aid: "Aid"
    switches: Sequence[Switch] = ()
    verbs: "Sequence[Verb]" = ()

    def vocabulary(self, placeholder: str) -> Sequence[str]:
        """Completions for a placeholder, such as SKILL, in the usage of one of `verbs`."""
        return ()

    def trait_names(self) -> Sequence[str]:
        """What `adopt` knows by name alone, so that a sign-up list can tell it from a player's name."""
        return ()

    def table_articles(self) -> "Sequence[Article]":
        """The part of the rules reference that is made from the tables."""
        return ()

    # Characters

    @abstractmethod
    def problems(self, character: Character) -> list[Problem]: ...

    @abstractmethod
    def summary(self, character: Character) -> str:
        """The build in one line."""

    def as_spelt(self, character: Character) -> Character:
        """The same character, with every name from the rules spelt as the rules spell it."""
        return character

    @abstractmethod
    def export_sheet(self, character: Character) -> ExportSheet: ...

    @abstractmethod
    def adopt(self, sheet: ExportSheet, onto: Character | None, /) -> Adopted:
        """Reads a sheet from DiceMaster or a sign-up list, as a new character or into one that exists."""

    @abstractmethod
    def share_data(self, character: Character, fits: Callable[[object], bool]) -> object:
        """The build as compact JSON values, with as much flavour as `fits` allows and nothing private."""

    @abstractmethod
    def from_share(self, data: Any) -> dict[str, object]:
        """The character file's keys for what `share_data` gave, in this or any earlier release."""

    # Combatants

    @abstractmethod
    def battle_sheet(self, character: Character | None) -> dict[str, Any]:
        """The copy of a character that an encounter keeps, or the sheet of someone known only by name."""

    @abstractmethod
    def amend_sheet(self, sheet: Mapping[str, Any], options: Mapping[str, str], /) -> dict[str, Any]:
        """A new sheet with the `key=value` words of `add` or `set` worked in."""

    @abstractmethod
    def maxima(self, state: State, combatant: Combatant) -> dict[str, int]:
        """The meters that a sheet gives. The engine keeps them in step with sheets and switches."""

    @abstractmethod
    def is_down(self, combatant: Combatant) -> bool: ...

    def down_word(self, combatant: Combatant) -> str:
        """Follows `Gnoll is`, and is short enough for the board."""
        return "down"

    @abstractmethod
    def trackers(self, state: State, combatant: Combatant) -> list[Tracker]: ...

    @abstractmethod
    def report(self, state: State, combatant: Combatant) -> dict[str, Any]:
        """A combatant's entry in `play --json`."""

    def notes(self, state: State, combatant: Combatant) -> list[str]:
        """Standing facts worth seeing, such as passives."""
        return []

    # Initiative and turns

    @abstractmethod
    def initiative_roll(self, state: State, combatant: Combatant, *, tiebreak: bool) -> Roll: ...

    @abstractmethod
    def rank(self, state: State, combatant: Combatant, roll: Roll) -> Rank:
        """The place that an initiative roll earns; its score is None while dice are owed."""

    @abstractmethod
    def has_action_left(self, combatant: Combatant) -> bool: ...

    def arrived(self, table: Table, combatant: Combatant) -> Events:
        """On joining, and again at each new battle, once the meters are full."""
        return iter(())

    def edited(self, table: Table, combatant: Combatant, old_sheet: Mapping[str, Any]) -> Events:
        """After the host has changed a sheet."""
        return iter(())

    def struck(self, table: Table, entry: Sequence[Event]) -> Events:
        """Reverses what a log entry did to facts. The engine sees to trackers and effects."""
        return iter(())

    def turn_ended(self, table: Table, combatant: Combatant) -> Events:
        """After the effects that end with the turn have ended."""
        return iter(())

    def upkeep_before_turn(self, table: Table, combatant: Combatant) -> Events:
        """Follows `turn_began`, but only once a round."""
        return iter(())

    def upkeep_after_turn(self, table: Table, combatant: Combatant) -> Events:
        """Follows `turn_ended`, but only once a round."""
        return iter(())

    def round_ended(self, table: Table) -> Events:
        return iter(())

    def round_began(self, table: Table) -> Events:
        """May ask for initiative again, which holds the round until it is settled."""
        return iter(())

    def turn_began(self, table: Table, combatant: Combatant) -> Events:
        """Also called for a turn that is about to be skipped."""
        return iter(())

    # Actions

    @abstractmethod
    def actions(self, state: State, actor: Combatant) -> list[Action]:
        """Every action that `actor` could name, with the reason for any that is not open to them."""

    @abstractmethod
    def targets(self, state: State, actor: Combatant, action: str) -> list[Target]: ...

    @abstractmethod
    def act(
        self,
        table: Table,
        actor: Combatant,
        action: str,
        target: Combatant | None,
        options: Mapping[str, str],
    ) -> Events: ...

    def offers(self, state: State) -> list[Offer]:
        """Reactions and other choices that are legal at this moment."""
        return []

    def personal_offers(self, combatant: Combatant) -> list[Offer]:
        """More entries for a combatant's menu."""
        return []

    def react(
        self, table: Table, actor: Combatant, action: str, target: Combatant | None, options: Mapping[str, str]
    ) -> Events:
        raise Refusal(f"{self.title} has no reactions. To act out of turn, start the line with a name and a colon.")

    # Exchanges

    @abstractmethod
    def resolve(self, table: Table, exchange: Exchange) -> Events:
        """Applies a complete exchange, which is already closed, and opens any that follows from it."""

    @abstractmethod
    def brief(self, state: State, exchange: Exchange) -> Briefing: ...

    def rule_on(self, table: Table, exchange: Exchange, hit: Sequence[Combatant]) -> Events:
        """Applies an exchange by the host's word, without dice."""
        raise Refusal("This is not an attack, so nobody can be hit or missed.")

    def review(self, state: State, exchange: Exchange) -> Exchange | None:
        """An open exchange brought up to date after a correction, or None if it no longer makes sense."""
        return exchange if all(roll.who in state.combatants for roll in exchange.rolls) else None

    def with_mode(self, roll: Roll, mode: Mode) -> Roll:
        if roll.tally != "kept":
            raise Refusal(f"{self.title} has no advantage or disadvantage on this roll.")
        count = 1 if mode == "normal" else 2
        dice = roll.dice if roll.result is None else (roll.result,)
        return replace(roll, mode=mode, count=count, dice=dice[:count], result=None)

    def with_pool(self, state: State, roll: Roll, heard: Heard) -> Roll | None:
        """The roll as a whole pool from chat would complete it, or None if that pool does not answer it."""
        return None

    def faces(self, roll: Roll) -> list[Face] | None:
        """For a system that draws its dice its own way."""
        return None

    def total(self, roll: Roll) -> str:
        """What a whole pool comes to, in words."""
        return ""

    def chat_command(self, roll: Roll) -> str | None:
        """What a player types in the game to make this roll, if it is worth copying."""
        return None

    def report_roll(self, roll: Roll) -> dict[str, Any]:
        """More keys for a `waiting` entry of `play --json`."""
        return {}

    def describe_roll(self, roll: Roll) -> str:
        dice = " + ".join(f"d{size}" for size in roll.sizes) or f"{roll.count if roll.count > 1 else ''}d{roll.sides}"
        return dice + {"normal": "", "advantage": " keep highest", "disadvantage": " keep lowest"}[roll.mode]

    def luck(self, roll: Roll) -> tuple[float, float] | None:
        """What a whole roll came to and what it would on average, for the system's main kind of roll alone."""
        return None

    def reroll_offer(self, combatant: Combatant) -> Reroll | None:
        return None

    def reroll(self, table: Table, combatant: Combatant, die: int | None) -> Events:
        raise Refusal(f"{self.title} has no re-rolls.")

    # Odds

    def chance(self, state: State, exchange: Exchange) -> Chance | None:
        """Of an exchange that has just been opened."""
        return None

    def reroll_chance(self, exchange: Exchange, index: int) -> float | None:
        """That rolling again would leave the roller better off."""
        return None

    # Effects

    def effect_presets(self) -> Sequence[EffectPreset]:
        return ()

    def effect_glyph(self, effect: Effect) -> str:
        return "star_four_points"
