"""The builder: trait cards on the left, the character's sheet on the right."""

from functools import partial

from rollkeeper.core.common import names
from rollkeeper.systems.wanderer.build import build_of
from rollkeeper.systems.wanderer.character import Choice, WandererCharacter, cancelled_rolls, problems
from rollkeeper.systems.wanderer.tables import RULES, TRAITS, Trait, find_trait
from rollkeeper.systems.wanderer.views.skills import SkillPanel
from rollkeeper.systems.wanderer.views.slots import SlotPanel
from rollkeeper.widgets import pointing, theme
from rollkeeper.widgets.builder import Editor
from rollkeeper.widgets.cards import IconCard
from rollkeeper.widgets.layouts import STRETCH, Flow, Item, column, frame, row, scrolling
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.pips import Pips
from rollkeeper.widgets.text import Label


class WandererBuilder(Editor[WandererCharacter]):
    def __init__(self, notices: Notices) -> None:
        super().__init__(WandererCharacter(), problems)
        self._notices = notices
        self._set_aside: dict[tuple[str, str], Choice] = {}  # This keeps the player's words for removed traits.
        self.cards = {trait.name: IconCard(trait.name, trait.glyph, trait.text) for trait in RULES.traits}
        for name, card in self.cards.items():
            card.clicked.connect(partial(self._toggle, TRAITS[name]))
            pointing.explain(notices, partial(self._what_if, TRAITS[name]), card)
        groups: list[Item] = []
        for title, passive in (("ACTIVE TRAITS: each takes your turn", False), ("PASSIVE TRAITS: always on", True)):
            cards = (self.cards[trait.name] for trait in RULES.traits if (trait.uses is None) == passive)
            groups += [Label(title, "heading"), Flow(theme.em(11.5), items=cards)]

        self.hp, self.inspiration = Pips("HP"), Pips("Inspiration", orbs=True)
        self._hp_text, self._inspiration_text = Label(role="strong"), Label(role="strong")
        self.slots, self.skills = self.part(SlotPanel()), self.part(SkillPanel(notices))
        self.slots.emptied.connect(self._remove)
        vitals = row(self._hp_text, self.hp, STRETCH, self._inspiration_text, self.inspiration)
        sheet = frame(column(vitals, (scrolling(column(self.slots)), 1), self.skills, margin=10), "panel")
        sheet.setFixedWidth(theme.em(19))
        self.setLayout(row((scrolling(column(*groups, STRETCH)), 1), sheet, spacing=8))

    def refresh(self) -> None:
        build, chosen = self.character.build, self.character.trait_names
        self.hp.show_value(build.hp, build.hp)
        self.inspiration.show_value(build.inspiration, build.inspiration)
        self._hp_text.setText(f"{build.hp} HP")
        self._inspiration_text.setText(f"{build.inspiration} Inspiration")
        for name, card in self.cards.items():
            card.setChecked(name in chosen)
            uses = build_of((*chosen, name)).uses.get(name)
            clashes = [other for other in chosen if other != name and cancelled_rolls(TRAITS[name], TRAITS[other])]
            if clashes:
                card.set_tag("cancels", f"{name} and {names.listing(clashes)} cancel each other.")
            else:
                card.set_tag(names.counted(uses, "use") if uses else "")

    def _what_if(self, trait: Trait) -> str:
        from rollkeeper.systems.wanderer import what_if  # It loads the engine, which launch does not need.

        return what_if.of_trait(trait, self.character.trait_names)

    def _remove(self, kept: list[Choice]) -> None:
        before, after = self.character, self.character.model_copy(update={"traits": kept})
        self.edited.emit(after, "")
        for choice in before.traits:
            trait = find_trait(choice.trait)
            if trait and trait.name not in after.trait_names and (choice.name or choice.description or choice.icon):
                self._set_aside[before.name, trait.name] = choice
                self._notices.say(
                    f"{trait.name} is out, with your words for it. Click its card, or Undo, to get them back."
                )

    def _toggle(self, trait: Trait) -> None:
        choices = self.character.traits
        others = [choice for choice in choices if find_trait(choice.trait) is not trait]
        if len(others) < len(choices):
            self._remove(others)
        elif len(choices) < RULES.slots:
            choice = self._set_aside.pop((self.character.name, trait.name), Choice(trait=trait.name))
            self.change({"traits": [*choices, choice]})
            self.slots.select(len(choices))
        else:
            self.cards[trait.name].setChecked(False)
            self._notices.warn(f"All {RULES.slots} slots are full. Click a chosen trait to make room for {trait.name}.")
