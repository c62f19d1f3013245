"""Values that a sheet lacks: asked for when a rule first needs them, and then written into the sheet."""

from typing import Any, NamedTuple

from rollkeeper.core.common import names
from rollkeeper.core.model.data import Combatant, Question
from rollkeeper.core.model.state import State
from rollkeeper.kit.missing_values import MissingValues
from rollkeeper.systems.jorunis import gear, sheet
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import Armour, Weapon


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


def stat(own: Fighter, name: str) -> list[Need]:
    return [Need(own.id, "stat", name)] if own.stat(name) is None else []


def skill(own: Fighter, name: str) -> list[Need]:
    return [Need(own.id, "skill", name)] if own.skill(name) is None else []
