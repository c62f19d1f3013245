"""The builder: skills, then gear and abilities, then what follows from them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rollkeeper.core.model.character import Character
from rollkeeper.systems.sonder import what_if
from rollkeeper.systems.sonder.character import SHOWN_ABILITIES, SonderCharacter, problems
from rollkeeper.systems.sonder.loadout import Loadout, damage_of
from rollkeeper.systems.sonder.rolls import Pool
from rollkeeper.systems.sonder.tables import COSTS, PLAIN_ATTACK, PREPARE, RULES, Ability, Weapon, find
from rollkeeper.systems.sonder.views import own_dialogs
from rollkeeper.systems.sonder.views.gear import GearPanel
from rollkeeper.systems.sonder.views.skills import SkillPanel
from rollkeeper.widgets import theme
from rollkeeper.widgets.cards import IconCard
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, refill, row, scrolling
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.system_views import Builder
from rollkeeper.widgets.text import ElidedLabel, Label


def _pool_line(pool: Pool, *details: str) -> QWidget:
    why = [f"{reason} {step:+}" for step, reason in pool.steps] + [f"focus {pool.focus}"] * bool(pool.focus)
    numbers, about = Label(f"{pool.dice}d10, DC {pool.dc}", "strong"), Label(role="small", wrap=True)
    line = frame(column(row((ElidedLabel(pool.name), 1), numbers), about, spacing=0))
    line.setAccessibleName(f"{pool.name}: {numbers.text()}")
    about.say(", ".join([*details, *why]))
    return line


def _consequences(kit: Loadout) -> list[QWidget]:
    lines: list[QWidget] = [Label(f"{RULES.hp} HP · speed {kit.speed}", "title"), Label(kit.armour_class, wrap=True)]
    lines.append(Label("ATTACKS", "heading"))
    for strike in kit.strikes():
        details: list[str] = [damage_of(strike.pool.sub)]
        weapon = strike.weapon
        if weapon is not None:
            details += ["thrown"] * (weapon.kind != kit.weapon.kind) + [f"range {weapon.range}"]
            details += [f"disadvantage within {weapon.awkward_within}"] * (weapon.awkward_within >= 0)
            details += ["moderate at most"] * (weapon.power == "light")
        lines.append(_pool_line(strike.pool, *details))
    lines += [Label("DEFENSES", "heading"), *map(_pool_line, kit.defenses())]
    return [*lines, Label("INITIATIVE", "heading"), _pool_line(kit.pool("General", "Dexterity"))]


class SonderBuilder(Builder):
    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices, self._character = notices, SonderCharacter()
        self._skills, self._gear = SkillPanel(notices), GearPanel()
        for panel in (self._skills, self._gear):
            panel.edited.connect(self._edit)
        for key, picker in self._gear.pickers.items():
            picker.pointed_at.connect(partial(self._point_at, key))
        self._gear_problem, self._ability_problem = ProblemLabel(), ProblemLabel()
        self._own, self._follows = column(spacing=0), column(spacing=5)
        self._grid = Flow(cell=theme.em(11.5))
        self._cards: dict[str, IconCard] = {}
        self._carded: list[Ability] = []
        adding = row(
            button("Your own weapon…", lambda: self._ask_weapon(Weapon(name="")), "plus"),
            button("Your own ability…", lambda: self._ask_ability(Ability(name="")), "plus"),
            STRETCH,
        )
        heading = Label(
            f"ABILITIES: you have them all. Pick {SHOWN_ABILITIES} to show in DiceMaster.", "heading", wrap=True
        )
        middle = column(
            self._gear, self._gear_problem, adding, self._own, heading, self._ability_problem, self._grid, STRETCH
        )
        left, right = (
            frame(column(scrolling(part), margin=10), "panel")
            for part in (column(self._skills), column(self._follows, STRETCH))
        )
        left.setFixedWidth(theme.em(16))
        right.setMinimumWidth(theme.em(11))
        right.setMaximumWidth(theme.em(14.5))
        self.setLayout(row(left, (scrolling(middle, clips=False), 1), (right, 1), spacing=8))

    def show_character(self, character: Character) -> None:
        assert isinstance(character, SonderCharacter)
        self._character, found = character, problems(character)
        self._skills.show_character(character, found)
        self._gear.show_character(character)
        self._gear_problem.show_problems(found, "weapon", "offhand", "armour", "own_weapons")
        self._ability_problem.show_problems(found, "abilities", "own_abilities")
        refill(self._follows, _consequences(Loadout.of(character)))
        refill(self._own, [*map(self._own_line, character.own_weapons), *map(self._own_line, character.own_abilities)])
        listed = [each for each in character.all_abilities.values() if each not in (PLAIN_ATTACK, PREPARE)]
        if listed != self._carded:
            self._carded, self._cards = listed, {each.name: self._card(each) for each in listed}
            self._grid.set_items(list(self._cards.values()))
        for name, card in self._cards.items():
            card.setChecked(find(name, character.abilities) is not None)

    def _point_at(self, key: str, index: int) -> None:
        picker = self._gear.pickers[key]
        title = picker.itemText(index).partition(" · ")[0]
        self._notices.hint(what_if.of_change(title, self._character, {key: picker.itemData(index)}))

    def _card(self, ability: Ability) -> IconCard:
        cost = COSTS[ability.cost]
        card = IconCard(ability.name, ability.glyph, f"{cost[0].upper()}{cost[1:]}. {ability.text[:200]}")
        card.clicked.connect(partial(self._toggle, ability.name))
        return card

    def _own_line(self, own: Weapon | Ability) -> QWidget:
        edit = partial(self._ask_weapon, own) if isinstance(own, Weapon) else partial(self._ask_ability, own)
        return frame(
            row(
                (ElidedLabel(f"{own.name} (your {'weapon' if isinstance(own, Weapon) else 'ability'})"), 1),
                button("", edit, "pencil", "flat", f"Edit {own.name}"),
                button("", partial(self._replace, own, None), "close", "flat", f"Remove {own.name}"),
                spacing=0,
            )
        )

    def _edit(self, changes: dict[str, object]) -> None:
        self.edited.emit(self._character.model_copy(update=changes), "")

    def _toggle(self, name: str) -> None:
        shown = [each for each in self._character.abilities if find(each, self._cards)]
        others = [each for each in shown if not find(each, [name])]
        if others == shown and len(shown) >= SHOWN_ABILITIES:
            self._cards[name].setChecked(False)
            self._notices.warn(f"DiceMaster has room for {SHOWN_ABILITIES} abilities. Click a chosen one to make room.")
        else:
            self._edit({"abilities": [*shown, name] if others == shown else others})

    def _ask_weapon(self, old: Weapon) -> None:
        own_dialogs.ask_weapon(self, self._character, old, partial(self._replace, old))

    def _ask_ability(self, old: Ability) -> None:
        own_dialogs.ask_ability(self, self._character, old, partial(self._replace, old))

    def _replace(self, old: Weapon | Ability, new: Weapon | Ability | None) -> None:
        """What was chosen under the old name follows it, or goes with it."""
        own, name = self._character, new.name if new else ""
        key = "own_weapons" if isinstance(old, Weapon) else "own_abilities"
        items = list(getattr(own, key))
        place = items.index(old) if old in items else len(items)
        items[place : place + 1] = [new] if new else []
        changes: dict[str, object] = {key: items}
        if isinstance(old, Ability):
            changes["abilities"] = list(filter(None, (name if each == old.name else each for each in own.abilities)))
        elif old.name:
            changes |= {hand: name for hand in ("weapon", "offhand") if getattr(own, hand) == old.name}
        self._edit(changes)
