"""The builder: skills, then gear and abilities, then what follows from them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rollkeeper.core.model.markup import without_markup
from rollkeeper.systems.sonder import what_if
from rollkeeper.systems.sonder.character import SHOWN_ABILITIES, SonderCharacter, problems
from rollkeeper.systems.sonder.loadout import Loadout, damage_of
from rollkeeper.systems.sonder.rolls import Pool
from rollkeeper.systems.sonder.tables import COSTS, PLAIN_ATTACK, PREPARE, RULES, Ability, Weapon, find
from rollkeeper.systems.sonder.views import own_dialogs
from rollkeeper.systems.sonder.views.gear import GearPanel, value_of
from rollkeeper.systems.sonder.views.skills import SkillPanel
from rollkeeper.widgets import theme
from rollkeeper.widgets.builder import Editor, fact_line, three_columns
from rollkeeper.widgets.cards import IconCard
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, refill, row
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import ElidedLabel, Label


def _pool_line(pool: Pool, *details: str) -> QWidget:
    why = [*details, *(f"{reason} {step:+}" for step, reason in pool.steps)]
    if pool.focus:
        why.append(f"focus {pool.focus}")
    return fact_line(pool.name, f"{pool.dice}d10, DC {pool.dc}", ", ".join(why))


def _consequences(kit: Loadout) -> list[QWidget]:
    lines: list[QWidget] = [
        Label(f"{RULES.hp} HP · speed {kit.speed}", "title", wrap=True),
        Label(kit.armour_class, wrap=True),
    ]
    lines.append(Label("ATTACKS", "heading"))
    for strike in kit.strikes():
        details: list[str] = [damage_of(strike.pool.sub)]
        if weapon := strike.weapon:
            applies = {
                "thrown": weapon is not kit.cantrip and weapon.kind != kit.weapon.kind,
                "cantrip": weapon is kit.cantrip,
                f"range {weapon.range}": True,
                f"disadvantage within {weapon.awkward_within}": weapon.awkward_within >= 0,
                "moderate at most": weapon.power == "light",
            }
            details += (detail for detail in applies if applies[detail])
        lines.append(_pool_line(strike.pool, *details))
    lines += [Label("DEFENSES", "heading"), *map(_pool_line, kit.defenses())]
    return [*lines, Label("INITIATIVE", "heading"), _pool_line(kit.pool("General", "Dexterity"))]


class SonderBuilder(Editor[SonderCharacter]):
    def __init__(self, notices: Notices) -> None:
        super().__init__(SonderCharacter(), problems)
        self._notices, self._gear = notices, self.part(GearPanel())
        for key, picker in self._gear.pickers.items():
            picker.pointed_at.connect(partial(self._point_at, key))
        self._own, self._follows = column(spacing=0), column(spacing=5)
        self._grid = Flow(cell=theme.em(11.5))
        self._cards: dict[str, IconCard] = {}
        self._carded: list[Ability] = []
        adding = Flow(gap=6)
        adding.set_items(
            [
                button("Your own weapon…", lambda: self._ask(Weapon(name="")), "plus"),
                button("Your own ability…", lambda: self._ask(Ability(name="")), "plus"),
            ]
        )
        heading = f"ABILITIES: you have them all. Pick {SHOWN_ABILITIES} to show in DiceMaster."
        gear = (
            self._gear,
            self.problem_label("weapon", "offhand", "armour", "cantrip", "own_weapons"),
            adding,
            self._own,
        )
        abilities = Label(heading, "heading", wrap=True), self.problem_label("abilities", "own_abilities"), self._grid
        left, middle = column(self.part(SkillPanel(notices))), column(*gear, *abilities, STRETCH)
        self.setLayout(three_columns(left, middle, column(self._follows, STRETCH), (17, 11, 14.5)))

    def refresh(self) -> None:
        character = self.character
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
        self._notices.hint(what_if.of_change(title, self.character, {key: value_of(key, picker.itemData(index))}))

    def _card(self, ability: Ability) -> IconCard:
        cost = COSTS[ability.cost]
        card = IconCard(
            ability.name, ability.glyph, f"{cost[0].upper()}{cost[1:]}. {without_markup(ability.text)[:200]}"
        )
        card.clicked.connect(partial(self._toggle, ability.name))
        return card

    def _own_line(self, own: Weapon | Ability) -> QWidget:
        noun = "weapon" if isinstance(own, Weapon) else "ability"
        edit = button("", partial(self._ask, own), "pencil", "flat", f"Edit {own.name}")
        remove = button("", partial(self._replace, own, None), "close", "flat", f"Remove {own.name}")
        return frame(row((ElidedLabel(f"{own.name} (your {noun})"), 1), edit, remove, spacing=0))

    def _toggle(self, name: str) -> None:
        shown = [each for each in self.character.abilities if find(each, self._cards)]
        others = [each for each in shown if not find(each, [name])]
        if others == shown and len(shown) >= SHOWN_ABILITIES:
            self._cards[name].setChecked(False)
            self._notices.warn(f"DiceMaster has room for {SHOWN_ABILITIES} abilities. Click a chosen one to make room.")
        else:
            self.change({"abilities": [*shown, name] if others == shown else others})

    def _ask(self, old: Weapon | Ability) -> None:
        if isinstance(old, Weapon):
            own_dialogs.ask_weapon(self, self.character, old, partial(self._replace, old))
        else:
            own_dialogs.ask_ability(self, self.character, old, partial(self._replace, old))

    def _replace(self, old: Weapon | Ability, new: Weapon | Ability | None) -> None:
        """What was chosen under the old name follows it, or goes with it."""
        own, name = self.character, new.name if new else ""
        key = "own_weapons" if isinstance(old, Weapon) else "own_abilities"
        items = list(getattr(own, key))
        place = items.index(old) if old in items else len(items)
        items[place : place + 1] = [new] if new else []
        changes: dict[str, object] = {key: items}
        if isinstance(old, Ability):
            changes["abilities"] = list(filter(None, (name if each == old.name else each for each in own.abilities)))
        elif old.name:
            changes |= {hand: name for hand in ("weapon", "offhand") if getattr(own, hand) == old.name}
        self.change(changes)
