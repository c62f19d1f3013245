"""Turning what the players ask for into actions, proposals and refusals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rollkeeper.app.encounter.chat_targets import key_of
from rollkeeper.app.encounter.intents import Intent, Reader
from rollkeeper.core.combatants import mobs
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import ChatDie, Combatant, Declaration, Exchange
from rollkeeper.core.model.events import Event, ExchangeSet, Logged
from rollkeeper.core.play import declarations, engine, exchanges, phase_commands, tray
from rollkeeper.core.projections.players_view import PlayersView
from rollkeeper.core.rolls import dice
from rollkeeper.core.ruleset.display import Action
from rollkeeper.core.ruleset.system import ATTACK, Context, Events
from rollkeeper.core.turns import whose_turn


def refuse(context: Context, who: int, declaration: Declaration, reason: str) -> Events:
    """Notes a reason beside someone's name. The host will tell it to them, so it names nobody who is hidden."""
    state = context.state
    reason, waiting = PlayersView(state).text(reason), declarations.pending(state, who)
    if waiting is None or not (waiting.dice or waiting.result is not None):  # A withdrawn attack keeps its dice.
        yield from declarations.note(state, who, replace(declaration, status="refused", why=reason))
    yield Logged(f"{state.mention(who)}'s {declaration.action} is refused: {reason}", "note", (who,), secret=True)


class Declarer:
    """Takes the declarations of one paste, and remembers what became of them."""

    def __init__(self, context: Context, reader: Reader) -> None:
        self._context, self._state, self._reader, self._targets = context, context.state, reader, reader.targets
        self.declared: set[int] = set()

    def _action(self, who: int, name: str) -> Action | None:
        return next((a for a in self._reader.actions(self._state.combatants[who]).values() if a.name == name), None)

    def _is_spare(self, who: int, name: str) -> bool:
        return (action := self._action(who, name)) is not None and action.spare

    def _can_act(self, who: int) -> bool:
        state = self._state
        return who in state.acting and whose_turn.takes_turns(state, self._context.system, state.combatants[who])

    def _has_action_left(self, who: int) -> bool:
        return self._can_act(who) and self._context.system.turns.has_action_left(self._state.combatants[who])

    def _main_actions(self, who: int) -> list[Declaration]:
        return [each for each in declarations.made_by(self._state, who) if not self._is_spare(who, each.action)]

    def _legal(self, actor: Combatant, action: str) -> list[int]:
        legal = mobs.legal_targets(self._state, self._context.system, actor, action)
        return [who for who in legal if who in self._targets.visible]

    def _aimed(self, actor: Combatant, action: str, members: Sequence[int]) -> Declaration:
        """Aims an action at one combatant or one mob, and never at a hidden member of that."""
        state = self._state
        target = mobs.target_among(state, self._context.system, actor, action, members)
        at_mob = len(members) > 1 and all(who in self._targets.visible for who in state.mob(target))
        return Declaration(action, target, at_mob=at_mob, is_hostile=state.combatants[target].side != actor.side)

    def _guess(self, actor: Combatant, action: str, among: Sequence[int]) -> Declaration | None:
        """Picks their proposed or last target, or another of its mob, or else the only one or mob that there is."""
        state, last = self._state, self._state.last_target.get(actor.id)
        if (waiting := declarations.pending(state, actor.id)) and waiting.target in among:
            last = waiting.target
        if last is not None and last in among:
            among = [last]
        elif last in state.combatants and (kin := [who for who in among if who in state.mob(last)]):
            among = kin
        return self._aimed(actor, action, among) if self._targets.is_one(among) else None

    def _worded(self, who: int, intent: Intent) -> Declaration:
        """Works out the target. Whatever has to be guessed makes the action a proposal."""
        actor, action = self._state.combatants[who], self._action(who, intent.action)
        plain = Declaration(intent.action)
        if intent.fault:
            return replace(plain, status="refused", why=intent.fault)
        if action is None or not action.targeted:
            return plain
        if self._targets.is_one(intent.members):
            return self._aimed(actor, intent.action, intent.members)
        legal = [each for each in self._legal(actor, intent.action) if not intent.members or each in intent.members]
        if len(legal) == 1:
            return self._aimed(actor, intent.action, legal)
        if not legal:
            return replace(plain, status="refused", why=action.refusal or f"{intent.action} can reach nobody there.")
        if (opened := self._replaceable(who)) and opened.target in legal and not intent.members:
            return replace(opened, action=intent.action, exchange=None, options={})
        if (guess := self._guess(actor, intent.action, legal)) and self._has_action_left(who):
            return replace(guess, status="proposed", why="They did not say which target.")
        choices = names.listing(map(self._state.name, legal), "or", most=4)
        return replace(plain, status="refused", why=f"{intent.action} needs one target: {choices}.")

    def _replaceable(self, who: int) -> Declaration | None:
        """Returns someone's open action, if none of their dice for it are in."""
        opened = phase_commands.open_action(self._context, who)
        if opened is None or opened.exchange is None or self._is_spare(who, opened.action):
            return None
        rolls = self._state.exchanges[opened.exchange].rolls
        has_begun = any(
            roll.locked or (roll.who == who and (roll.dice or roll.replaced or roll.result is not None))
            for roll in rolls
        )
        return None if has_begun else opened

    def _is_a_repeat(self, who: int, intent: Intent) -> bool:
        """Says whether they have declared just this already, and cannot be asking to do it once more."""
        made = declarations.made_by(self._state, who)[-1:]
        is_same = any(
            each.action == intent.action and not intent.fault and (not intent.members or each.target in intent.members)
            for each in made
        )
        return is_same and (self._replaceable(who) is not None or not self._has_action_left(who))

    def _carry_out(self, who: int, declaration: Declaration, trying: Context) -> Events:
        state, is_spare = trying.state, self._is_spare(who, declaration.action)
        opened = None if is_spare else self._replaceable(who)
        old = state.exchanges[opened.exchange] if opened and opened.exchange else None
        if old is not None:
            yield from exchanges.take_back(trying, old)
            yield Logged(f"{state.mention(who)} changes their mind.", "note", (who,))
        elif not is_spare and not self._has_action_left(who):
            raise Refusal(f"{state.name(who)} has already acted in this phase.")
        if not is_spare and (waiting := declarations.pending(state, who)):
            declaration = replace(declaration, dice=waiting.dice, result=waiting.result)
        yield from phase_commands.carry_out(trying, who, declaration)
        if old is not None:
            yield from _keep_defence(trying, who, old)

    def _attempt(self, who: int, declaration: Declaration) -> list[Event]:
        action = self._action(who, declaration.action)
        if action is not None and not action.on_sheet and action.refusal:
            raise Refusal(action.refusal)
        if declaration.status == "refused":
            raise Refusal(declaration.why)
        return engine.attempt(self._context, partial(self._carry_out, who, declaration))

    def declare(self, who: int, intents: Sequence[Intent]) -> Events:
        """Takes the last of these that the rules allow. One that they refuse replaces nothing."""
        refused: tuple[Declaration, str] | None = None
        for intent in reversed(intents) if self._can_act(who) else ():
            action = self._action(who, intent.action)
            is_chatter = action is not None and not action.on_sheet and not self._has_action_left(who)
            if self._is_a_repeat(who, intent) or (is_chatter and not self._replaceable(who)):
                break
            if (declaration := self._worded(who, intent)).status == "proposed":
                yield from self._note_proposal(who, declaration)
                break
            try:
                events = self._attempt(who, declaration)
            except Refusal as refusal:
                refused = refused or (declaration, str(refusal))
            else:
                self.declared.add(who)
                yield from events
                break
        if refused:
            yield from refuse(self._context, who, *refused)

    def declare_all(self, asked: Mapping[int, Sequence[Intent]]) -> Events:
        """Takes everyone's declarations, and those that need no roll first (P-5)."""
        queue: list[tuple[int, Sequence[Intent]]] = []
        for who, intents in asked.items():
            spare = {each.action: each for each in intents if self._is_spare(who, each.action)}
            queue += [(who, [each]) for each in spare.values()]
            queue += [(who, main)] if (main := [each for each in intents if each.action not in spare]) else []
        later = []
        for who, choices in queue:
            if self._needs_no_roll(who, choices[-1]):
                yield from self.declare(who, choices)
            else:
                later.append((who, choices))
        for who, choices in later:
            yield from self.declare(who, choices)

    def _needs_no_roll(self, who: int, intent: Intent) -> bool:
        if intent.action == ATTACK or not self._can_act(who):
            return False
        try:
            return not any(isinstance(event, ExchangeSet) for event in self._attempt(who, self._worded(who, intent)))
        except Refusal:
            return False

    def _note_proposal(self, who: int, declaration: Declaration) -> Events:
        if waiting := declarations.pending(self._state, who):
            declaration = replace(declaration, dice=waiting.dice, result=waiting.result)
        yield from declarations.note(self._state, who, replace(declaration, status="proposed"))

    def propose(self, who: int, intent: Intent, why: str) -> Events:
        """Puts what prose suggests beside the name of someone who has declared nothing."""
        if not self._has_action_left(who) or self._main_actions(who) or intent.fault:
            return
        actor, waiting = self._state.combatants[who], declarations.pending(self._state, who)
        if waiting is not None and (waiting.dice or waiting.result is not None):
            return
        if waiting is not None and waiting.status == "proposed" and intent.action == ATTACK:
            # A story may name the trait in one post, and the enemy in the next.
            is_aimed = not set(intent.members).isdisjoint(self._legal(actor, waiting.action))
            intent = replace(intent, action=waiting.action) if is_aimed else intent
        elif waiting is not None and not intent.members and waiting.target in self._legal(actor, intent.action):
            intent = replace(intent, members=(waiting.target,))
        declaration = self._worded(who, intent)
        if declaration.target is not None and declaration.target not in self._legal(actor, intent.action):
            return
        if declaration.status != "refused":
            yield from self._note_proposal(who, replace(declaration, why=why))
        elif legal := [each for each in self._legal(actor, intent.action) if each in (intent.members or [each])]:
            likeliest = self._aimed(actor, intent.action, [mobs.most_hurt(self._state, self._context.system, legal)])
            yield from self._note_proposal(who, replace(likeliest, why=f"{why} They did not say which target."))

    def follow_die(self, who: int, die: ChatDie) -> Events:
        """Takes a die with no declaration as an attack on the only legal target, or proposes their last one."""
        state, waiting = self._state, declarations.pending(self._state, who)
        is_plain = waiting is None or (waiting.status, waiting.action) == ("proposed", ATTACK)
        is_asked = any(roll.who == who for _, _, roll in state.owed_rolls())
        if not is_plain or is_asked or not self._has_action_left(who):
            return
        actor = state.combatants[who]
        if key_of(ATTACK) not in self._reader.actions(actor) or not (legal := self._legal(actor, ATTACK)):
            return
        if (guess := self._guess(actor, ATTACK, legal)) is None and who in state.last_target:
            guess = self._aimed(actor, ATTACK, [mobs.most_hurt(state, self._context.system, legal)])
        if guess is None or (waiting is not None and (len(legal) > 1 or waiting.dice or waiting.result is not None)):
            return
        try:
            events = self._attempt(who, guess)
        except Refusal:
            return
        rolls = [roll for event in events if isinstance(event, ExchangeSet) for roll in event.exchange.rolls]
        if not any(roll.who == who and tray.fits(self._context, die, roll) for roll in rolls):
            return
        # A host's die may be meant for an NPC, and a further die from someone who has acted may be a slip.
        if len(legal) == 1 and len(tray.owners(self._context, die)) == 1 and not self._main_actions(who):
            self.declared.add(who)
            yield from events
        else:
            yield from self._note_proposal(who, replace(guess, why="They rolled, and declared nothing."))


def _keep_defence(context: Context, who: int, old: Exchange) -> Events:
    """Gives the same defender the dice that they had rolled against the action that was replaced."""
    opened = phase_commands.open_action(context, who)
    if opened is None or opened.exchange is None:
        return
    rolled = {(roll.who, roll.purpose, roll.sides): roll.dice for roll in old.rolls if roll.who != who}
    for index, roll in enumerate(context.state.exchanges[opened.exchange].rolls):
        if not roll.sizes and (kept := rolled.get((roll.who, roll.purpose, roll.sides), ())[: roll.owed]):
            yield from dice.add(context, opened.exchange, index, kept, "the same dice")
