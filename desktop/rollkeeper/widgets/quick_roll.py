"""The frame of a system's Quick roll view."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from rollkeeper.core.model.character import Character
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import DropDown, button, field
from rollkeeper.widgets.layouts import STRETCH, Item, column, frame, row, scrolling
from rollkeeper.widgets.system_views import QuickTools
from rollkeeper.widgets.text import Label

_Own = TypeVar("_Own", bound=Character)


def centred_page(*cards: Item, width: float) -> QLayout:
    body = frame(column(*cards, STRETCH, spacing=12))
    body.setMaximumWidth(theme.em(width))
    return column(scrolling(row(STRETCH, (body, 100), STRETCH, margin=16)))


class QuickRollForm(QWidget, Generic[_Own]):
    """One card asks what is rolled and by whom. The other takes the dice and gives a sentence to copy."""

    def __init__(self, tools: QuickTools, model: type[_Own], hint: str, nobody: str = "Nobody", role: str = "") -> None:
        super().__init__()
        self.tools, self._model, self._nobody, self._characters = tools, model, nobody, dict[str, _Own]()
        self.who, self.entry, self.result = (
            DropDown("Character"),
            field("Dice rolled", hint),
            Label("", role, wrap=True),
        )
        self.entry.setFont(theme.font(1.2))
        self.copy = button("Copy for chat", lambda: tools.copy_sentence(self.result.text()), "content_copy")
        self.who.activated.connect(self.take_from_the_sheet)
        self.entry.textChanged.connect(self.work_out)

    def lay_out(self, asking: Sequence[Item], answer: Sequence[Item], width: float = 40, spacing: int = 8) -> None:
        cards = column(*asking, spacing=10, margin=12), column(self.entry, *answer, spacing=spacing, margin=12)
        self.setLayout(centred_page(*(frame(card, "card") for card in cards), width=width))

    @property
    def character(self) -> _Own | None:
        return self._characters.get(self.who.value)

    @property
    def roller(self) -> str:
        return self.character.label if self.character else "The roller"

    def showEvent(self, event: QShowEvent) -> None:
        own = (each for each in self.tools.characters() if isinstance(each, self._model))
        self._characters = {str(place): each for place, each in enumerate(own)}
        titles = {"": self._nobody} | {key: each.label for key, each in self._characters.items()}
        self.who.set_choices(titles, self.who.value if self.character else "")
        self.take_from_the_sheet()
        self.entry.setFocus()

    def take_from_the_sheet(self) -> None:
        """Fills the controls in from the chosen character, if there is one, and works the roll out."""
        raise NotImplementedError

    def work_out(self) -> None:
        raise NotImplementedError
