"""The guild's dice as a form: the presets, a card for each roll, the difficulty, and the roll that each trait makes."""

from contextlib import suppress
from functools import partial

from rollkeeper.core.common import names, notation
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.state import State
from rollkeeper.systems.dicemaster import odds, table_lines, tables, traits
from rollkeeper.systems.dicemaster.bands import ATTACK, DEFEND, LARGEST, OWN, Table, Tables, trait_key
from rollkeeper.systems.dicemaster.views.roll_card import RollCard
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, button, field
from rollkeeper.widgets.forms import named, on_change, show_text
from rollkeeper.widgets.layouts import STRETCH, Flow, column, discard, frame, row, titled
from rollkeeper.widgets.system_views import WrittenRuleForm
from rollkeeper.widgets.text import Label


class TablesForm(WrittenRuleForm):
    def __init__(self, state: State) -> None:
        super().__init__()
        held = (trait for each in state.combatants.values() for trait in traits.on_sheet(each.sheet))
        self._traits = {trait_key(trait.name): trait.name for trait in held if not trait.is_passive}
        self._presets = [
            button(name, partial(self._start_from, lines), tip=lines) for name, lines in tables.PRESETS.items()
        ]
        self.cards, self._cards, self._ties = list[RollCard](), column(), dict[str, DropDown]()
        self._add_button = button("Add a roll", self._add_new, "plus", tip="Such as defend or heal")
        self.dc, self.box = field("Difficulty", "None"), field("Odds for a dice box of", "1d20", "1d20")
        self._dc_part, self._box_part = frame(named(self.dc)), frame(named(self.box))
        self._tie_list = Flow(cell=theme.em(9))
        self._tie_part = frame(column(Label("THE ROLL THAT EACH TRAIT MAKES", "heading"), self._tie_list))
        on_change(self._edit, self.dc)
        on_change(self._refresh, self.box)
        presets = row(Label("Type your bands, or start from", "dim"), *self._presets, STRETCH)
        ending = row(self._add_button, STRETCH, self._dc_part, self._box_part)
        self.setLayout(column(presets, self._cards, ending, self._tie_part, spacing=8))

    def show_value(self, value: str) -> None:
        shown = table_lines.read(value)
        while self.cards:
            discard(self.cards.pop())
        for table in shown.rolls.values() or [Table(ATTACK, odds.USUAL_DICE)]:
            self._add(table)
        show_text(self.dc, "" if shown.dc is None else str(shown.dc))
        self._ties = {key: DropDown(self._traits.get(key, key)) for key in {**self._traits, **shown.ties}}
        for key, box in self._ties.items():
            box.set_choices({}, shown.ties.get(key, ""))
            on_change(self._edit, box)
        self._tie_list.set_items([frame(titled(box.accessibleName()[:24], box)) for box in self._ties.values()])
        self._tie_part.setHidden(not self._ties)
        self.setFocusProxy(self.cards[0].rows[0].low)
        self.is_edited = False
        self._refresh()

    def value(self) -> str:
        rolls: dict[str, Table] = {}
        for table in filter(None, (card.table() for card in self.cards)):
            if rolls.setdefault(table.name, table) is not table:
                raise Refusal(f"Two rolls are called {table.name}. Give one another name.")
        ties = {key: box.value for key, box in self._ties.items() if box.value in (*rolls, table_lines.UNTIED)}
        return table_lines.write(Tables(rolls, self._difficulty(), ties))

    def _difficulty(self) -> int | None:
        text = self.dc.text().strip()
        return names.whole_number(text, "The difficulty", -LARGEST, LARGEST) if text else None

    def _start_from(self, lines: str) -> None:
        ties = {key: box.value for key, box in self._ties.items() if box.value}
        preset = table_lines.read(lines)
        kept = {key: roll for key, roll in ties.items() if roll in (*preset.rolls, table_lines.UNTIED)}
        self.show_value(table_lines.write(Tables(preset.rolls, preset.dc, kept)))
        self.is_edited = True
        self.setFocus()

    def _add(self, table: Table) -> None:
        self.cards.append(card := RollCard(table))
        self._cards.addWidget(card)
        card.edited.connect(self._edit)
        card.removed.connect(partial(self._remove, card))

    def _add_new(self) -> None:
        taken = {names.fold(card.name.text()) for card in self.cards}
        self._add(Table(next((name for name in (ATTACK, DEFEND, "heal") if name not in taken), ""), odds.USUAL_DICE))
        self._edit()
        self.cards[-1].show()
        self.cards[-1].name.setFocus()
        self.cards[-1].name.selectAll()

    def _remove(self, card: RollCard) -> None:
        self.setFocusProxy(self._add_button)
        self._add_button.setFocus()
        self.cards.remove(card)
        discard(card)
        self._edit()

    def _edit(self) -> None:
        self.is_edited = True
        self._refresh()

    def _refresh(self) -> None:
        box, dc = None, None
        with suppress(Refusal):
            box = notation.read(self.box.text())
        with suppress(Refusal):
            dc = self._difficulty()
        theme.set_mood(self.box, "" if box else "bad")
        theme.set_mood(self.dc, "bad" if dc is None and self.dc.text().strip() else "")
        for card in self.cards:
            card.tidy()
            card.show_odds(box, dc)
        self._dc_part.setVisible(
            bool(self.dc.text()) or self.dc.hasFocus() or any(c.against.value == "dc" for c in self.cards)
        )
        self._box_part.setVisible(any(names.fold(card.dice.text()) == OWN for card in self.cards))
        rolls = {name: card.title for card in self.cards if (name := names.fold(card.name.text()))}
        for key, tie in self._ties.items():
            titles = {"": rolls.get(key, "No roll"), **rolls}
            if key in rolls:
                titles[table_lines.UNTIED] = "No roll"
            tie.set_choices(titles, tie.value if tie.value in titles else "")
