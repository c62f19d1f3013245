"""Words a whole phase in a few sentences, from what its actions tallied and changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rollkeeper.app.host.public_names import PublicNames, everyone, faces
from rollkeeper.app.host.turn_history import Action, Part, Turn
from rollkeeper.core.common import names
from rollkeeper.core.model.data import ANNOUNCED, Roll
from rollkeeper.core.model.events import EffectSet, FactSet, MeterChanged, Tallied
from rollkeeper.core.projections.hidden_names import capitalised
from rollkeeper.core.ruleset.system import ATTACK

_PLURALS = {"hits": "hit", "misses": "miss", "uses": "use"}


@dataclass
class _Outcome:
    """All that came of one action."""

    action: Action
    parts: list[Part] = field(default_factory=list)
    feats: Counter[tuple[int, str]] = field(default_factory=Counter)
    health: Counter[int] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)

    def did(self, feat: str) -> int:
        return self.feats[self.action.who, feat]

    @property
    def wins_in_another_way(self) -> bool:
        """Whether it changed its target with no hit, as a grapple does. Only the system can word that."""
        if self.remarks:
            return True
        if self.action.declaration.action == ATTACK:
            return False
        events = (event for part in self.parts if part.closed for event in part.events)
        return any(
            isinstance(event, EffectSet) or (isinstance(event, FactSet) and event.who in self.action.attacked)
            for event in events
        )

    @property
    def is_announced(self) -> bool:
        """Whether it began an effect that the raid must be warned of, which "uses" alone would not do."""
        events = (event for part in self.parts for event in part.events)
        return any(isinstance(event, EffectSet) and ANNOUNCED in event.effect.tags for event in events)

    def others_who(self, feat: str) -> list[int]:
        return [who for who, own in self.feats if own == feat and who != self.action.who]


def shown_app_rolls(part: Part, public: PublicNames) -> list[Roll]:
    """Lists the app's dice that the players may see. A roll that a victim makes alone could give their health away."""
    rolls = [roll for roll in part.app_rolls if roll.who not in public.view.hidden]
    if part.closed is None or any(public.view.shows_health(roll.who) for roll in part.closed.rolls):
        return rolls
    return [roll for roll in rolls if part.action is None or roll.who == part.action.who]


def app_dice(part: Part, public: PublicNames) -> str:
    rolls = shown_app_rolls(part, public)
    listed = ", ".join(f"{faces(roll)} for {public.name(roll.who)}" for roll in rolls)
    return f"(Rollkeeper rolled {listed}.)" if rolls else ""


def in_full(parts: Sequence[Part], public: PublicNames) -> Iterator[str]:
    """Tells parts in the log's own sentences. An action's line waits for its result, and a plain attack needs none."""
    resolved = {part.exchange for part in parts if part.is_result}
    for part in parts:
        is_plain = part.action is not None and part.action.declaration.action == ATTACK
        if not part.is_result and part.closed is None and (is_plain or part.exchange not in {None, *resolved}):
            continue
        if told := public.view.lines(part.lines):
            yield from told
        if told or (part.action and not part.lines and public.is_seen(part.action.who)):
            yield app_dice(part, public)


class _Telling:
    def __init__(self, turns: Sequence[Turn], public: PublicNames) -> None:
        self._turns, self._public, self._state = turns, public, public.state
        self._headed: set[int] = set()  # A heading has told these enemies' health.
        self._worn: set[tuple[int, str]] = set()  # An attack has lowered these meters, such as armour.
        self._parts = [part for turn in turns for part in turn.parts]
        self._bars = {
            (c.id, tracker.meter): tracker
            for c in self._state.combatants.values()
            for tracker in public.system.combatants.trackers(self._state, c)
            if tracker.style == "health"
        }
        self._outcomes: dict[Action, _Outcome] = {}
        for part in self._parts:
            if part.action is not None:
                self._add(self._outcomes.setdefault(part.action, _Outcome(part.action)), part)

    def _add(self, outcome: _Outcome, part: Part) -> None:
        outcome.parts.append(part)
        if (
            part.closed
            and part.is_result
            and (remark := self._public.system.exchanges.remark(part.closed, part.events))
        ):
            outcome.remarks.append(self._public.view.text(remark))
        for event in part.events:
            if isinstance(event, Tallied):
                outcome.feats[event.who, event.feat] += event.count
            elif isinstance(event, MeterChanged) and (event.who, event.meter) in self._bars and not event.maximum_by:
                outcome.health[event.who] += event.by
            elif (
                isinstance(event, MeterChanged) and event.by < 0 and part.is_result and event.who != outcome.action.who
            ):
                self._worn.add((event.who, event.meter))

    def sentences(self) -> Iterator[str]:
        support, groups = list[_Outcome](), dict[object, list[_Outcome]]()
        brief, phase = set[Action | None](), self._turns[0]
        for action, outcome in self._outcomes.items():
            shown = [part for part in outcome.parts if self._public.view.lines(part.lines)]
            if outcome.did("hit") and not action.attacked and action.declaration.target is not None:
                action.attacked = (action.declaration.target,)
            is_decided = outcome.did("hit") or not (action.is_open or outcome.wins_in_another_way)
            if action.attacked and is_decided:
                brief.add(action)
                if any(part.is_result for part in shown):
                    groups.setdefault(self._group(action), []).append(outcome)
            elif shown and not outcome.is_announced and (action.declaration.exchange is None or outcome.did("heal")):
                brief.add(action)
                support.append(outcome)
        yield f"{self._public.heading(phase.round, phase.side, phase.acting)}."
        yield self._public.arrivals(who for turn in self._turns for who in turn.arrivals)
        yield self._sentence([(self._public.name(each.action.who), self._support(each)) for each in support])
        yield from map(self._attacks, groups.values())
        yield from self._rest(brief)

    def _rest(self, brief: set[Action | None]) -> Iterator[str]:
        """Tells what has no short form, such as a check or a reaction, and then how everyone stands."""
        resolved = {part.exchange for part in self._parts if part.is_result and part.action in brief}
        parts = []
        for part in self._parts:
            if part.action in brief or (part.is_reroll and part.exchange in resolved):
                continue
            is_reaction = part.exchange in resolved and not part.is_result  # Its attack has been told already.
            parts.append(Part(part.step, None, lines=part.lines) if is_reaction else part)
        yield from self._standing()
        yield from in_full(parts, self._public)

    def _is_against(self, action: Action) -> bool:
        """Says whether an attack is told under its target. An NPC's is told under the NPC, who is the enemy."""
        actor = self._state.combatants.get(action.who)
        return actor is not None and actor.is_player and len(action.attacked) == 1

    def _group(self, action: Action) -> object:
        who = action.attacked[0] if self._is_against(action) else action.who
        return self._is_against(action), self._state.mob_key(who) if self._public.is_seen(who) else None

    def _attacks(self, outcomes: Sequence[_Outcome]) -> str:
        first, heading = outcomes[0].action, ""
        if self._is_against(first):
            heading = f"Against {self._public.enemy(first.attacked[0], self._condition(first.attacked[0]))}: "
            self._headed.update(self._public.mob(first.attacked[0]))
        return self._sentence([(self._public.name(each.action.who), self._attack(each)) for each in outcomes], heading)

    def _sentence(self, clauses: Sequence[tuple[str, str]], heading: str = "") -> str:
        """Joins the clauses, and names together those who did the very same, as in `Aria and Dov miss`."""
        alike: dict[tuple[str, int], list[str]] = {}
        times = Counter[tuple[str, str]]()
        for name, deed in clauses:
            times[name, deed] += 1
            can_share = deed.split()[0] in _PLURALS and " and " not in deed and "(" not in deed
            alike.setdefault((deed, times[name, deed] if can_share else -len(alike)), []).append(name)
        told = []
        for (deed, _), people in alike.items():
            verb, space, rest = deed.partition(" ")
            told.append(f"{everyone(people)} {_PLURALS[verb] if len(people) > 1 else verb}{space}{rest}")
        return capitalised(f"{heading}{'; '.join(told)}.") if told else ""

    def _support(self, outcome: _Outcome) -> str:
        name, declared = self._public.name, outcome.action.declaration
        ability = self._public.view.text(declared.action)
        healed = [name(who) for who, by in outcome.health.items() if by > 0 and self._public.is_seen(who)]
        if outcome.did("heal") and healed:
            means = "" if names.fold(ability) == "heal" else f" with {ability}"
            return f"heals {names.listing(healed, most=4)}{means}{self._notes(outcome)}"
        whom = "" if declared.target in (None, outcome.action.who) else f" on {name(declared.target or 0)}"
        return f"uses {ability}{whom}"

    def _attack(self, outcome: _Outcome) -> str:
        action, name, hits = outcome.action, self._public.name, outcome.did("hit")
        target = action.attacked[0]
        # Under a heading, only a mob's member needs naming.
        whom = f" {name(target)}"
        if self._is_against(action):
            whom = f" {self._public.short_name(target)}" if len(self._public.mob(target)) > 1 else ""
        if len(action.attacked) > 1:
            hurt = [who for who in action.attacked if outcome.health[who] < 0 and self._public.is_seen(who)]
            deed = f"hits {self._public.several(hurt)}" if hurt else "hurts nobody"
        elif hits:
            deed = f"hits{whom}" + {1: "", 2: " twice"}.get(hits, f" {hits} times") + self._damage(outcome, target)
        else:
            deed = f"misses{whom}"
        if action.declaration.action != ATTACK:
            deed += f" with {self._public.view.text(action.declaration.action)}"
        if outcome.others_who("hit"):
            deed += " and is hit back"
        return deed + self._notes(outcome)

    def _damage(self, outcome: _Outcome, target: int) -> str:
        """Gives the health lost, where that is a number which the players may know and the hits do not tell."""
        is_number = not any(bar.text for (who, _), bar in self._bars.items() if who == target)
        is_known = self._public.is_seen(target) and self._public.view.shows_health(target)
        lost = -outcome.health[target]
        return f" for {lost}" if is_number and is_known and lost > outcome.did("hit") else ""

    def _notes(self, outcome: _Outcome) -> str:
        name, actor = self._public.name, outcome.action.who
        notes = ["critical!"] if outcome.did("critical") else []
        notes += [f"{name(who)}'s critical" for who in outcome.others_who("critical")]
        notes += outcome.remarks
        dice = []
        for part in outcome.parts:
            rolls = part.closed.rolls if part.closed else ()
            for roll in rolls:
                if roll.replaced and roll.why:
                    notes.append(roll.why[0] if roll.who == actor else f"{name(roll.who)}'s {roll.why[0]}")
            shown = shown_app_rolls(part, self._public)
            is_duel = len(rolls) == 2 and rolls[0].who != rolls[1].who and not any(r.pool or r.owed for r in rolls)
            if shown and is_duel:
                dice.append(" v ".join(map(faces, rolls)))
            elif shown:
                by_purpose: dict[str, list[str]] = {}
                # A bare "fumble" would read as the actor's.
                is_the_targets = all(roll.who != actor and roll.who in outcome.action.attacked for roll in rolls)
                for roll in shown:
                    purpose = f"target's {roll.purpose}" if is_the_targets else roll.purpose
                    by_purpose.setdefault(purpose, []).append(faces(roll))
                dice += [f"{purpose} {', '.join(thrown)}" for purpose, thrown in by_purpose.items()]
        told = ", ".join([*dict.fromkeys(notes), *dice]).replace("!,", "!")
        return f" ({told})" if told else ""

    def _condition(self, who: int) -> list[str]:
        """Lists what tells how someone has fared, apart from health."""
        return [*self._public.wear(who, self._worn), *self._new_effects(who)]

    def _new_effects(self, who: int) -> list[str]:
        begun = (effect for effect in self._state.effects_on(who) if effect.id >= self._turns[0].first_id)
        abilities = {action.declaration.action for action in self._outcomes}
        return list(dict.fromkeys(self._public.view.text(each.name) for each in begun if each.name not in abilities))

    def _effects_in_mobs(self) -> Iterator[str]:
        """Tells what has befallen single members, which a mob's heading leaves out."""
        public, holders = self._public, dict[str, list[int]]()
        for who in sorted(self._headed):
            if len(public.mob(who)) > 1 and not public.is_down(who):
                for effect in self._new_effects(who):
                    holders.setdefault(effect, []).append(who)
        for effect, people in holders.items():
            yield f"{effect}: {public.several(people)}."

    def _standing(self) -> Iterator[str]:
        public, fallen = self._public, dict[str, list[int]]()
        stood = self._turns[0].standing.union(*(turn.arrivals for turn in self._turns))
        for c in self._state.lineup():
            if c.id in stood and public.is_seen(c.id) and public.is_down(c.id):
                fallen.setdefault(public.system.combatants.down_word(c), []).append(c.id)
        for word, people in fallen.items():
            yield f"{public.several(people)} {'is' if len(people) == 1 else 'are'} {word}!"
        yield from self._effects_in_mobs()
        changed = {who: None for outcome in self._outcomes.values() for who, by in outcome.health.items() if by}
        for outcome in self._outcomes.values():
            if outcome.did("hit") and len(outcome.action.attacked) == 1:  # A wound need not cost health at once.
                changed[outcome.action.attacked[0]] = None
        left = [
            f"{public.name(who)} {public.health(who)}"
            + (f" ({', '.join(own)})" if (own := self._condition(who)) else "")
            for who in changed
            if who not in self._headed and public.is_seen(who) and not public.is_down(who) and public.health(who)
        ]
        yield f"Health: {', '.join(left)}." if left else ""


def sentences(turns: Sequence[Turn], public: PublicNames) -> list[str]:
    """Tells the first of these turns, which is a phase, and anything that has happened since it ended."""
    return list(filter(None, _Telling(turns, public).sentences()))
