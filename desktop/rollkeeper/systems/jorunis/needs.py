"""Values that a sheet lacks: asked for when a rule first needs them, and then written into the sheet."""

from typing import Any, NamedTuple

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Exchange, Question
from rollkeeper.core.model.events import ExchangeSet, FactSet
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.kit.missing_values import MissingValues
from rollkeeper.systems.jorunis import gear, sheet
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import Armour, Weapon

_ANSWERS = "sheet-answers"  # This fact lists what the host has answered about an NPC, for their namesakes.


class Need(NamedTuple):
    who: int
    what: str  # It is `stat`, `skill`, `weight`, `weapon`, `armour`, or `blow` for a value that is not kept.
    name: str = ""  # It names the stat, skill, weapon or location.
    kind: str = ""  # This is the class of the blow.


def _question(state: State, need: Need) -> Question:
    subject = f"{state.name(need.who)}'s {need.name}"
    if need.what == "weapon" and not need.kind:
        return Question(f"{subject}: its class and value, as in E5?", "text")
    prompts = {
        "stat": f"{subject}?",
        "skill": f"{subject} skill?",
        "weight": f"{state.name(need.who)}'s weight?",
        "weapon": f"{subject}: its {need.kind} value?",
        "blow": f"{subject}: its {need.kind} value, for this blow?",
        "armour": f"{state.name(need.who)}'s armour at the {need.name}, against {need.kind}?",
    }
    return Question(prompts[need.what], "number")


def _fill(combatant: Combatant, need: Need, answer: str) -> dict[str, Any]:
    own = Fighter(combatant)
    if need.what == "skill":
        return sheet.with_skill(own.sheet, need.name, answer)
    if need.what in ("stat", "weight"):
        return sheet.amended(own.sheet, {need.name or "weight": answer})
    if need.kind:
        values = {need.kind: names.whole_number(answer, f"The {need.what} value", 0, gear.LARGEST)}
    else:
        values = gear.read_values(answer)
    if need.what == "blow":
        return combatant.sheet
    if need.what == "armour":
        layer = Armour(name=need.name, covers=[need.name], values=values)
        return {**own.sheet, "armour": [*own.details["armour"], layer.model_dump()]}
    weapon = own.weapon(need.name) or Weapon(name=need.name)
    return own.sheet_with(weapon.model_copy(update={"values": weapon.values | values}))


MISSING = MissingValues(key="needs", gap=Need, question=_question, fill=_fill)


def _lacks(own: Fighter, need: Need) -> bool:
    if need.what == "weapon":
        weapon = own.weapon(need.name)
        return weapon is not None and (need.kind not in weapon.values if need.kind else not weapon.values)
    if need.what == "armour":
        return own.armour(need.name, need.kind) is None
    if need.what == "weight":
        return own.details["weight"] is None
    return (own.stat(need.name) if need.what == "stat" else own.skill(need.name)) is None


def _namesakes(state: State, own: Combatant) -> list[Combatant]:
    """Lists the other NPCs whose names differ from this NPC's only by their number."""

    def stem(combatant: Combatant) -> str:
        return names.fold(names.split_number(combatant.name)[0])

    npcs = [] if own.is_player else [each for each in state.combatants.values() if not each.is_player]
    return [each for each in npcs if each.id != own.id and stem(each) == stem(own)]


def _take_answer(context: Context, combatant: Combatant, need: Need, answer: str) -> Events:
    if _lacks(own := Fighter(combatant), need):
        yield own.with_sheet(_fill(combatant, need, answer))
        yield from meters.match_sheet(context, combatant)


def take_shared_answers(context: Context, combatant: Combatant) -> Events:
    """In the window, gives a newcomer, or an NPC with a new weapon, what was answered for their namesakes."""
    if context.live and not context.quiet:
        for other in _namesakes(context.state, combatant):
            for what, name, kind, answer in other.facts.get(_ANSWERS, ()):
                yield from _take_answer(context, combatant, Need(combatant.id, what, name, kind), answer)


def remember(context: Context, exchange: Exchange) -> Events:
    """Writes each answer into its sheet. In the window, it also serves every numbered NPC of that name who lacks it."""
    state = context.state
    yield from MISSING.remember(context, exchange)
    answered = [(need, asked.answer) for need, asked in MISSING.asked(exchange) if asked.answer and need.what != "blow"]
    if not (context.live and answered):
        return
    for need, answer in answered:
        if not (own := state.combatants[need.who]).is_player:
            yield FactSet(own.id, _ANSWERS, [*own.facts.get(_ANSWERS, ()), [*need[1:], answer]])
        for other in _namesakes(state, own):
            yield from _take_answer(context, other, need, answer)
    for waiting in list(state.exchanges.values()):  # In a phase, other attacks may be asking the same.
        asked = [need for need, _ in MISSING.asked(waiting)]
        still = [need for need in asked if need.what == "blow" or _lacks(Fighter.at(state, need.who), need)]
        if still != asked:
            yield ExchangeSet(MISSING.ask(state, waiting, still))


def stat(own: Fighter, name: str) -> list[Need]:
    return [Need(own.id, "stat", name)] if own.stat(name) is None else []


def skill(own: Fighter, name: str) -> list[Need]:
    return [Need(own.id, "skill", name)] if own.skill(name) is None else []
