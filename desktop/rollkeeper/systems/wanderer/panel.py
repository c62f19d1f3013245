"""What a Wanderer player rolls, worked out by the same code as in a battle."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import Combatant, Meter, Roll
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Field, Mood
from rollkeeper.core.ruleset.panel import OwnRoll, PanelRules, Settled, Tick
from rollkeeper.systems.wanderer import sheet, wording
from rollkeeper.systems.wanderer.outcome import SIDES, Outcome, outcome_of, row_for
from rollkeeper.systems.wanderer.rolls import Circumstances, d20
from rollkeeper.systems.wanderer.tables import PLAIN_ATTACK, SKILLS, TRAITS

ASSAULT = "Assault"
_EFFECTS = ("Rally", "Debilitate", "Enfeeble")
_ASSAULTED, _COUNTER, _IDLE, _ALL_IN = "Assaulted", "Counterattack", "Target did not attack", "Foe has All In"
_ATTACK, _DEFENSE = "Attack", "Defense"
_ASKS = (Field("own", "Your die"), Field("other", "Their die"))


class WandererPanel(PanelRules):
    def ticks(self, state: State, player: Combatant) -> Sequence[Tick]:
        built = sheet.build(state, player)
        ticks = [Tick(name, TRAITS[name].text, TRAITS[name].target == "allies") for name in _EFFECTS]
        if ASSAULT in built.uses:
            ticks.append(Tick(ASSAULT, "This attack is your Assault.", by_own_use=True, for_roll=_ATTACK))
        ticks.append(Tick(_ASSAULTED, "The attack on you is an Assault.", for_roll=_DEFENSE))
        if any(trait.has_condition("counter") for trait in built.passives):
            ticks.append(Tick(_COUNTER, "This attack is a counterattack.", for_roll=_ATTACK))
        if any(trait.has_condition("target-idle") for trait in built.passives):
            ticks.append(Tick(_IDLE, "Your target made no attack on their last turn."))
        return [*ticks, Tick(_ALL_IN, TRAITS["All In"].text.replace("Your", "Their"))]

    def in_battle(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        state, built = _with_effects(state, player, ticked), sheet.build(state, player)
        foe = Combatant(0, "", "", {}, {sheet.IDLE: Meter(int(_IDLE in ticked), 1)})
        attack = Circumstances(TRAITS[ASSAULT] if ASSAULT in ticked else PLAIN_ATTACK, [foe], _COUNTER in ticked)
        defense = Circumstances(TRAITS[ASSAULT] if _ASSAULTED in ticked else PLAIN_ATTACK)
        chained = frozenset((ASSAULT, _ASSAULTED) if sheet.rule(state, "assault") == "whole-chain" else ())  # W-5
        settle = partial(_settle, player.name, (built.critical_width, 2 if _ALL_IN in ticked else 1), chained)
        rolls = {_ATTACK: d20(state, player, "attack", attack), _DEFENSE: d20(state, player, "defense", defense)}
        opposed = (
            OwnRoll(title, roll, asks=_ASKS, settle=partial(settle, roll), both_sides=roll.count + 1)
            for title, roll in rolls.items()
        )
        note = "Swift: you go first." if built.goes_first else ""
        return [*opposed, OwnRoll("Initiative", Roll(player.id, "initiative", 100), note=note)]

    def skills(self, state: State, player: Combatant, ticked: frozenset[str]) -> Sequence[OwnRoll]:
        roll = d20(_with_effects(state, player, ticked), player, "check", Circumstances())
        note = "d20 + skill is our ruling (W-15)."
        return [OwnRoll(name, roll, sheet.read(player.sheet).skills.get(name, 0), note) for name in SKILLS]


def _with_effects(state: State, player: Combatant, ticked: frozenset[str]) -> State:
    lasting = (TRAITS[name].lasting_effect for name in _EFFECTS if name in ticked)
    return replace(state, effects={n: replace(e, holders=(player.id,)) for n, e in enumerate(filter(None, lasting))})


def _kept_dice(roll: Roll, given: Mapping[str, str]) -> tuple[int, int]:
    """Reads the two dice that count. The player may type both of theirs, but only the foe's kept die."""
    own, other = (names.read_dice(given[field.key], pool=False) for field in _ASKS)
    if not 1 <= len(own) <= roll.count:
        raise Refusal(f"You roll {names.counted(roll.count, 'die', 'dice')}, not {len(own)}.")
    if len(other) != 1:
        raise Refusal("Type only the die that they keep.")
    for field, faces in zip(_ASKS, (own, other), strict=True):
        for face in faces:
            names.whole_number(str(face), field.label, 1, SIDES)
    return roll.with_dice(tuple(own)).kept or own[0], other[0]


def _settle(
    name: str, widths: tuple[int, int], chained: frozenset[str], roll: Roll, given: Mapping[str, str]
) -> Settled:
    (width, foe_width), attacking = widths, roll.purpose == "attack"
    own, other = _kept_dice(roll, given)
    row = row_for(own, other, width, foe_width) if attacking else row_for(other, own, foe_width, width)
    attacker, defender, faces = (name, "the foe", (own, other)) if attacking else ("the foe", name, (other, own))
    outcome = outcome_of(row)
    text = wording.result(row, attacker, defender, "{} v {}".format(*faces))
    if text.startswith("the foe"):
        text = text.replace("the foe", "The foe", 1)
    if outcome.hits:
        follows = f", and {attacker} attacks again" if outcome is Outcome.HIT_AGAIN else ""
        text += f" {'The foe' if attacking else name} loses 1 HP{follows}."
    mood: Mood = "plain" if outcome is Outcome.NOTHING else "good" if outcome.hits == attacking else "bad"
    keeps = chained if outcome in (Outcome.HIT_AGAIN, Outcome.COUNTER) else frozenset()
    return Settled(text, mood, {sheet.HP: 1} if outcome.hits and not attacking else {}, keeps)
