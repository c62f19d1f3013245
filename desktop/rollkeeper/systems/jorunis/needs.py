"""Values that a sheet lacks: asked for when a rule first needs them, and then written into the sheet."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollkeeper.core.combatants import meters
from rollkeeper.core.common import names
from rollkeeper.core.model.data import Exchange, Question
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.jorunis import gear, sheet
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.gear import Armour, Weapon


class Need(NamedTuple):
    who: int
    what: str  # `stat`, `skill`, `weight`, `weapon`, `armour`, or `blow` for a value that is not kept.
    name: str = ""  # Of the stat, skill or weapon, or the location.
    kind: str = ""  # The class of the blow.

    def question(self, state: State) -> Question:
        whose = f"{state.name(self.who)}'s"
        if self.what == "weapon" and not self.kind:
            return Question(f"{whose} {self.name}: its class and value, as in E5?", "text")
        prompts = {
            "stat": f"{whose} {self.name}?",
            "skill": f"{whose} {self.name} skill?",
            "weight": f"{whose} weight?",
            "weapon": f"{whose} {self.name}: its {self.kind} value?",
            "blow": f"{whose} {self.name}: its {self.kind} value, for this blow?",
            "armour": f"{whose} armour at the {self.name}, against {self.kind}?",
        }
        return Question(prompts[self.what], "number")

    def met(self, own: Fighter, answer: str) -> sheet.Sheet:
        """The sheet with the answer in it. A bad answer is refused."""
        if self.what == "stat":
            return sheet.with_stat(own.sheet, self.name, answer)
        if self.what == "skill":
            return sheet.with_skill(own.sheet, self.name, answer)
        if self.what == "weight":
            return sheet.amended(own.sheet, {"weight": answer})
        if self.kind:
            values = {self.kind: names.whole_number(answer, f"The {self.what} value", 0, gear.LARGEST)}
        else:
            values = gear.read_values(answer)
        if self.what == "blow":
            return own.sheet
        if self.what == "armour":
            layer = Armour(name=self.name, covers=[self.name], values=values)
            return {**own.sheet, "armour": [*own.sheet["armour"], layer.model_dump()]}
        weapon = own.weapon(self.name) or Weapon(name=self.name)
        return with_weapon(own, weapon.model_copy(update={"values": weapon.values | values}))


def with_weapon(own: Fighter, weapon: Weapon) -> sheet.Sheet:
    """In the place of its namesake, if it has one."""
    by_name = {names.fold(each.label): each.model_dump() for each in (*own.weapons, weapon)}
    return {**own.sheet, "weapons": list(by_name.values())}


def stat(own: Fighter, name: str) -> list[Need]:
    return [Need(own.id, "stat", name)] * (own.stat(name) is None)


def skill(own: Fighter, name: str) -> list[Need]:
    return [Need(own.id, "skill", name)] * (own.skill(name) is None)


def answers(exchange: Exchange) -> Iterator[tuple[Need, str]]:
    """An exchange asks for its needs before anything else."""
    needs: Sequence[Need] = [Need(*each) for each in exchange.data["needs"]]
    for need, question in zip(needs, exchange.questions, strict=False):
        if question.answer is not None:
            yield need, question.answer


def remember(context: Context, exchange: Exchange) -> Events:
    for need, answer in answers(exchange):
        own = Fighter.at(context.state, need.who)
        yield own.with_sheet(need.met(own, answer))
        yield from meters.match_sheet(context, own.combatant)
