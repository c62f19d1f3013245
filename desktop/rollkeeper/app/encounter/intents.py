"""What a player's words in chat ask for: an action, a re-roll, or at most a proposal."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from rollkeeper.app.encounter import chat_targets
from rollkeeper.app.encounter.chat_targets import Targets, key_of, tokens
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.ruleset.display import Action
from rollkeeper.core.ruleset.system import ATTACK, Context

_ASIDE = re.compile(r"\(\((.*?)(?:\)\)|$)|\[\[(.*?)\]\]|\booc:(.*)", re.IGNORECASE)
_LEADING = frozenset(("actually", "wait", "sorry", "oops", "ok", "okay", "ooc", "use", "using", "cast", "casting"))
_TRAILING = frozenset(("instead", "please", "pls", "plz", "then", "again", "now", "sorry"))
_JOINING = frozenset(("on", "at", "vs", "against", "to", "the", "with", "using"))
_AROUND_A_REROLL = _LEADING | _TRAILING | {"i", "ill", "im", "will", "my", "an", "a", "spend", "spending", "that", "it"}
_REROLL = frozenset(("reroll", "rerolling", "inspire", "insp", "inspo"))
_SELF = (["me"], ["myself"], ["self"])
_MOST_WORDS = 12  # Anything longer is prose.


@plain_data
class Intent:
    action: str
    members: tuple[int, ...] = ()  # The words for the target fit all of these.
    is_prose: bool = False
    fault: str = ""  # It says why the words name no target.


@plain_data
class RerollAsked:
    label: str


def _trimmed(words: Sequence[str], leading: frozenset[str], trailing: frozenset[str] = frozenset()) -> list[str]:
    start = next((place for place, word in enumerate(words) if word not in leading), len(words))
    end = next((place for place in range(len(words), start, -1) if words[place - 1] not in trailing), start)
    return list(words[start:end])


def _inflections(key: str) -> list[str]:
    return [key, key + "s", key + "es", key + "ed", key.removesuffix("e") + "ing", key.removesuffix("y") + "ies"]


class Reader:
    def __init__(self, context: Context) -> None:
        self._context, self.targets = context, Targets(context.state)
        self._known: dict[int, dict[str, Action]] = {}

    def actions(self, speaker: Combatant) -> dict[str, Action]:
        """Returns someone's actions, by their names in the rules and by those that the player gave them."""
        if speaker.id not in self._known:
            rules = self._context.system.actions
            found = {key_of(a.name): a for a in rules.available(self._context.state, speaker) if not a.reactive}
            own = {key_of(name): found.get(key_of(action)) for name, action in rules.own_names(speaker).items()}
            self._known[speaker.id] = found | {key: a for key, a in own.items() if key and a and a.on_sheet}
        return self._known[speaker.id]

    def read(self, speaker: Combatant, text: str) -> list[Intent | RerollAsked]:
        asides = ["".join(found) for found in _ASIDE.findall(text)]
        if whole := self._bare(speaker, text):
            return [whole]
        declared = [found for aside in asides if (found := self._bare(speaker, aside))]
        if (prose := self._prose(speaker, tokens(text))) is None:
            return declared
        # In `I lunge at the Ogre ((Assault))` the target is only in the prose.
        return [prose if prose.members and each == Intent(prose.action) else each for each in declared] or [prose]

    def _bare(self, speaker: Combatant, text: str) -> Intent | RerollAsked | None:
        """Reads words that are only an action and a target. A question, or words in quotes, declare nothing."""
        words = tokens(re.sub(r"^\W*no,", "", text, flags=re.IGNORECASE))
        if re.search('[?"“”]', text) or not 0 < len(words) <= _MOST_WORDS:
            return None
        offer, asked = (
            self._context.system.dice.reroll_offer(speaker),
            "".join(_trimmed(words, *[_AROUND_A_REROLL] * 2)),
        )
        if offer and (asked in _REROLL or asked == key_of(offer.label)):
            return RerollAsked(offer.label)
        for each in (words, _trimmed(words, _LEADING, _TRAILING)):
            if each and (found := self._action_and_target(speaker, each)):
                return found
        return self._with_unknown_target(speaker, words)

    def _partings(self, speaker: Combatant, words: list[str]) -> Iterator[tuple[Action, list[str]]]:
        """Yields each action with which the words begin or end, the longest first, and the other words."""
        known = self.actions(speaker)
        for size in range(len(words), 0, -1):
            if action := known.get("".join(words[:size])):
                yield action, _trimmed(words[size:], _JOINING)
            if size < len(words) and (action := known.get("".join(words[-size:]))):
                rest = _trimmed(words[:-size], frozenset({key_of(ATTACK), "the"}), _JOINING)
                if rest and (words[-size - 1] in _JOINING or chat_targets.marker_in(rest)):
                    yield action, rest

    def _action_and_target(self, speaker: Combatant, words: list[str]) -> Intent | None:
        for action, rest in self._partings(speaker, words):
            is_a_wish = action.targeted and not action.on_sheet  # `heal me` asks somebody else for it.
            if not rest and not is_a_wish:
                return Intent(action.name)
            if rest in _SELF and not is_a_wish:
                return Intent(action.name, (speaker.id,) if action.targeted else (), is_prose=rest == ["me"])
            if rest and (members := self.targets.named(rest, loosely=action.targeted)):
                return Intent(action.name, tuple(members) if action.targeted else (), is_prose=not action.targeted)
        named = self.targets.named(_trimmed(words, _JOINING), loosely=False)
        enemies = tuple(who for who in named if self.targets.visible[who].side != speaker.side)
        return Intent(ATTACK, enemies) if enemies else None

    def _with_unknown_target(self, speaker: Combatant, words: list[str]) -> Intent | None:
        """Reads what has the form of a declaration, but names nobody whom the players can see."""
        for action, rest in ((self.actions(speaker).get(key_of(ATTACK)), words), *self._partings(speaker, words)):
            if action is None or not (action.targeted and action.on_sheet):
                continue
            if marker := chat_targets.marker_in(rest):
                return (
                    None if self.targets.named(rest, loosely=False) else Intent(action.name, fault=_no_bearer(marker))
                )
            if rest is not words and len([word for word in rest if not word.isdigit()]) == 1:
                return Intent(action.name, fault="Nobody in sight goes by that name.")
        return None

    @cached_property
    def _common(self) -> frozenset[str]:
        """The actions with no target that everybody has. In a story, `runs` and `moves` are only words."""
        state, system = self._context.state, self._context.system
        anyone = replace(state.combatants[state.acting[0]], sheet=system.characters.battle_sheet(None))
        return frozenset(a.name for a in system.actions.available(state, anyone) if a.on_sheet and not a.targeted)

    def _prose(self, speaker: Combatant, words: list[str]) -> Intent | None:
        usable = {
            form: action
            for key, action in self.actions(speaker).items()
            if action.on_sheet and not action.refusal and action.name not in (ATTACK, *self._common)
            for form in _inflections(key)
        }
        traits = {usable[key].name: usable[key] for key in chat_targets.phrases(words, usable)}
        if len(traits) > 1:
            return None
        state, action = self._context.state, next(iter(traits.values()), None)
        if action is not None and not action.targeted:
            return Intent(action.name, is_prose=True)
        name, groups = action.name if action else ATTACK, self.targets.mentioned(words)
        in_reach = self._context.system.actions.targets(state, speaker, name) if groups else []
        others = {each.who for each in in_reach if action or state.combatants[each.who].side != speaker.side}
        groups = [found for group in groups if (found := [who for who in group if who in others - {speaker.id}])]
        if len(groups) == 1:
            return Intent(name, tuple(groups[0]), is_prose=True)
        return Intent(name, is_prose=True) if action else None


def _no_bearer(marker: str) -> str:
    return f"Nobody in sight has the {marker}."
