"""Taking a paste in a phase, where declarations and dice come together and in any order."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from rollkeeper.app.encounter import asked_rerolls, chat_history, pasted_dice
from rollkeeper.app.encounter.chat_history import History, Line
from rollkeeper.app.encounter.declaring import Declarer
from rollkeeper.app.encounter.intents import Intent, Reader, RerollAsked
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.apply import LINE_MEMORY
from rollkeeper.core.model.data import ChatDie, Combatant, Exchange
from rollkeeper.core.model.events import Logged, TraySet
from rollkeeper.core.play import declarations, engine, exchanges, tray
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.wow import chat, speech
from rollkeeper.wow.chat_line import ChatRoll
from rollkeeper.wow.speech import Speech

_SUMMARY = "Pasted: "  # The line of the log that says what a paste did begins with this.
_DOUBTS = {**pasted_dice.DOUBTS, "earlier-phase": "Rolled before this phase began."}
_UNSURE = "This may be from an earlier phase."
_SHORT = 60  # Only a line of at most this many letters, or one with an aside, may be a stranger's declaration.

_Finder = Callable[[str, str], list[Combatant]]
_Step = tuple[int | None, ChatDie | Intent | RerollAsked, Line]


def _finder(context: Context) -> _Finder:
    return cache(lambda name, realm: tray.candidates(context.state, context.rollers, name, realm))


def _player(find: _Finder, name: str, realm: str) -> Combatant | None:
    """Returns the one player who has a name. Nobody in chat speaks for an NPC, or for one of two namesakes."""
    found = find(name, realm) if name else []
    return found[0] if len(found) == 1 and found[0].is_player else None


def _speech(text: str, find: _Finder) -> Speech | None:
    return speech.read(text, lambda name: bool(find(name, "")))


def has_a_players_words(context: Context, text: str) -> bool:
    find = _finder(context)
    said = (_speech(line, find) for line in chat.lines_of(text)[-LINE_MEMORY:])
    return any(each and _player(find, each.who, each.realm) for each in said)


def _read(text: str, find: _Finder) -> list[Line]:
    texts = [each for each in chat.lines_of(text) if each.strip()]
    if len(texts) > LINE_MEMORY:
        raise Refusal(f"That is {len(texts)} lines; one paste takes at most {LINE_MEMORY}. Copy the latest part.")
    rolls, lines = chat.rolls_by_line(texts), list[Line]()
    pasted_dice.require_few_enough(sum(map(len, rolls.values())))
    for number, each in enumerate(texts):
        if number in rolls:
            lines += map(Line, rolls[number])
        elif said := _speech(each, find):
            lines.append(Line(said))
    return lines


def take(context: Context, text: str) -> Events:
    """Takes what is new in a paste. With nothing new, it yields nothing, and so leaves no step to undo."""
    yield from _Paste(context, text).play()


def summary(lines: Sequence[Logged]) -> str:
    """Says briefly what a paste did, given what it added to the log."""
    told = [place for place, line in enumerate(lines) if line.text.startswith(_SUMMARY)]
    return " ".join(line.text for line in lines[told[-1] :]) if told else "Nothing new in that text."


class _Paste:
    def __init__(self, context: Context, text: str) -> None:
        self._context, self._state, self._find = context, context.state, _finder(context)
        self._lines, self._history = _read(text, self._find), History(context.state)
        self._history.judge(self._lines)
        self._reader = Reader(context)
        self._declarer = Declarer(context, self._reader)
        self._typed = self._typed_dice()
        overdue = (roll for exchange, _, roll in context.state.owed_rolls() if exchange.aside)
        self._overdue = Counter(roll.who for roll in overdue for _ in range(roll.owed))
        self._put_off: list[Line] = []
        self._taken_up: list[Line] = []
        self._heard: set[int] = set()  # These are the ids of this paste's dice.
        self._rerolls = 0
        callers = (line.heard for line in self._lines if chat_history.heading_of(line))
        self._hosts = context.rollers.hosts | {names.fold(each.who) for each in callers}

    def play(self) -> Events:
        steps = [step for line in self._lines for step in self._steps_of(line)]
        if not steps and all(line.age == "seen" for line in self._lines):
            return
        before = {who: declarations.pending(self._state, who) for who in self._state.combatants}
        first, prose, rest = self._sorted(steps)
        yield from self._declarer.declare_all(first)
        for who, intent, why in prose:
            yield from self._declarer.propose(who, intent, why)
        yield from self._in_order(rest)
        yield self._history.remember(self._lines, self._put_off, self._taken_up)
        now = {who: declarations.pending(self._state, who) for who in before}
        noted = Counter(each.status for who, each in now.items() if each is not None and each is not before[who])
        yield Logged(self._summary(noted["proposed"], noted["refused"]), "dice", secret=True)

    def _typed_dice(self) -> Counter[tuple[int, int, int]]:
        """Counts the dice of this phase that the host typed. Chat shows them too, and they must not count again."""
        state = self._state
        everything = {each.id: each for each in self._exchanges()}
        typed = [roll for each in everything.values() for roll in each.rolls if not (roll.from_chat or roll.pool)]
        typed = [roll for roll in typed if roll.who in state.combatants and state.combatants[roll.who].is_player]
        counted = Counter(
            (roll.who, value, roll.sides) for roll in typed for value in (roll.dice or filter(None, [roll.result]))
        )
        for who, value, sides in list(counted):
            start = f"{names.fold(state.name(who))} {value} 1-{sides} "
            counted[who, value, sides] -= sum(mark.startswith(start) for mark in self._history.dice_of_this_phase)
        return counted

    def _die(self, who: int | None, roll: ChatRoll, line: Line) -> ChatDie:
        if tray.is_a_whole_name(self._context, pasted_dice.chat_die(roll, "")):
            roll = replace(roll, doubt="")
        doubt = _DOUBTS[line.age]
        if line.age == "earlier-phase" and who is not None and self._overdue[who] > 0:
            self._overdue[who] -= 1
            doubt = ""  # The phase ended without waiting for this die (P-8).
        if who is not None and not doubt and self._typed[who, roll.value, roll.high] > 0:
            self._typed[who, roll.value, roll.high] -= 1
            doubt = pasted_dice.TYPED
        return pasted_dice.chat_die(roll, doubt)

    def _steps_of(self, line: Line) -> list[_Step]:
        heard = line.heard
        player = _player(self._find, heard.who, heard.realm)
        if isinstance(heard, ChatRoll):
            who = player.id if player else None
            return [] if line.age == "seen" else [(who, self._die(who, heard, line), line)]
        if player is None:
            # The host may yet say whose roleplay name this is, or add them to the battle, and paste again.
            if line.age == "new" and (len(heard.words) <= _SHORT or "((" in heard.words):
                self._put_off.append(line)
            return []
        if line.age == "seen" and self._history.was_put_off(line):
            self._taken_up.append(line)
        elif line.age in ("seen", "earlier-phase"):
            return []
        found = self._reader.read(player, heard.words)
        if names.fold(heard.who) in self._hosts:  # A host's prose is narration, a Call or a Result.
            found = [each for each in found if not (isinstance(each, Intent) and each.is_prose)]
        if line.age in ("unsure", "older"):
            found = [each for each in found if isinstance(each, Intent)]
        return [(player.id, each, line) for each in found]

    def _sorted(
        self, steps: Sequence[_Step]
    ) -> tuple[dict[int, list[Intent]], list[tuple[int, Intent, str]], list[_Step]]:
        """Parts what each player declared before their dice from their prose, and from all that must go in order."""
        state = self._state
        first: dict[int, list[Intent]] = {}
        prose: list[tuple[int, Intent, str]] = []
        rest: list[_Step] = []
        rolled: set[int | None] = set()
        for step in steps:
            who, what, line = step
            if who is None or not isinstance(what, Intent):
                rolled |= {who} if isinstance(what, ChatDie) and not what.doubt else set()
                rest.append(step)
            elif what.is_prose or line.age in ("unsure", "older"):
                prose.append((who, what, "Read from their prose." if what.is_prose else _UNSURE))
            elif who in rolled and (who in first or declarations.made_by(state, who)):
                rest.append(step)
            else:
                first.setdefault(who, []).append(what)
        return first, [each for each in prose if each[0] not in first], rest

    def _in_order(self, steps: list[_Step]) -> Events:
        """Plays the dice. Only a re-roll, or a declaration after someone's dice, needs those before it to be in."""
        waiting: list[ChatDie] = []
        steps = _with_rerolls_beside_their_dice(steps)
        for place, (who, what, line) in enumerate(steps):
            if isinstance(what, ChatDie):
                waiting.append(what)
                continue
            assert who is not None
            if isinstance(what, Intent):
                yield from self._hand_out(waiting)
                yield from self._declarer.declare(who, [what])
                waiting = []
                continue
            die_follows = any(other == who and isinstance(each, ChatDie) for other, each, _ in steps[place:])
            is_after_a_die = bool(waiting) and steps[place - 1][0] == who and not die_follows
            held = [waiting.pop()] if is_after_a_die else []
            yield from self._hand_out(waiting)
            if held and not self._is_second_try(who, held[0]):
                yield from self._hand_out(held)
                held = []
            yield from self._reroll(who, what, line, die_follows=die_follows or bool(held))
            waiting = held
        yield from self._hand_out(waiting)

    def _is_second_try(self, who: int, die: ChatDie) -> bool:
        context = self._context
        return asked_rerolls.owes_only_follow_ups(context, who) and asked_rerolls.is_second_try(context, who, die.value)

    def _reroll(self, who: int, asked: RerollAsked, line: Line, *, die_follows: bool) -> Events:
        state = self._state
        if who in declarations.proposals(state):
            self._put_off.append(line)
            text = f"{state.mention(who)} asks for {asked.label}. Accept their proposal, then paste again."
            yield Logged(text, "note", (who,), secret=True)
        elif who in state.acting or any(roll.who == who for each in self._exchanges() for roll in each.rolls):
            left = self._context.system.dice.reroll_offer(state.combatants[who])
            yield from asked_rerolls.take(self._context, who, asked.label, die_follows=die_follows)
            self._rerolls += left != self._context.system.dice.reroll_offer(state.combatants[who])

    def _exchanges(self) -> list[Exchange]:
        return [*(result.exchange for result in self._state.results), *self._state.exchanges.values()]

    def _hand_out(self, dice: Sequence[ChatDie]) -> Events:
        state = self._state
        if new := [replace(die, id=state.next_id + number) for number, die in enumerate(dice)]:
            self._heard.update(die.id for die in new)
            yield TraySet((*state.tray, *new))
        for die in state.tray:
            if not (die.doubt or die.stale) and (player := _player(self._find, die.roller, die.realm)):
                yield from self._declarer.follow_die(player.id, die)
        yield from engine.catch_up(self._context)
        # In a script nothing resolves by itself, except by dice from chat. The app's die may have been the last.
        while done := [e for e in state.stack if e.complete and any(roll.from_chat for roll in e.rolls)]:
            yield from exchanges.resolve_one(self._context, done[0].id)
            yield from engine.catch_up(self._context)

    def _summary(self, proposed: int, refused: int) -> str:
        waiting = sum(die.id in self._heard for die in self._state.tray)
        ages = Counter(line.age for line in self._lines)
        counts = (
            (len(self._declarer.declared), "declaration", ""),
            (len(self._heard) - waiting, "die", "dice"),
            (self._rerolls, "re-roll", ""),
            (proposed, "proposal", ""),
            (refused, "refusal", ""),
            (waiting, "die for the tray", "dice for the tray"),
        )
        taken = names.listing(names.counted(*each) for each in counts if each[0]) or "no declarations or dice"
        old = ages["seen"] + ages["earlier-phase"] - len(self._taken_up)
        return f"{_SUMMARY}{taken}." + (f" Passed over {names.counted(old, 'earlier line')}." if old else "")


def _with_rerolls_beside_their_dice(steps: Sequence[_Step]) -> list[_Step]:
    """Moves a request to re-roll, and the new die, up behind the old one, before other results can build on that."""
    ordered: list[_Step] = []
    for step in steps:
        who, what, _ = step
        own = (place for place in reversed(range(len(ordered))) if who is not None and ordered[place][0] == who)
        last = next(own, None)
        is_tied = last is not None and RerollAsked in (type(what), type(ordered[last][1]))
        ordered.insert(last + 1 if last is not None and is_tied else len(ordered), step)
    return ordered
