"""Two builds side by side."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from rollkeeper.app.library import builds, comparing
from rollkeeper.core.common import names
from rollkeeper.core.common.errors import RollkeeperError
from rollkeeper.ui.common.page import Page
from rollkeeper.widgets import theme, windows
from rollkeeper.widgets.controls import DropDown, button, check_box
from rollkeeper.widgets.layouts import column, row
from rollkeeper.widgets.text import Label

_MARK = "≠ "  # Colour is not the only sign of a difference.
_LONGEST_CELL = 2000


class CompareDialog(windows.Dialog):
    def __init__(self, page: Page, key: int) -> None:
        super().__init__(page.window(), "Compare builds")
        library, encounter = page.workspace.library, page.workspace.encounter
        system = library.characters[key].system
        self._rules = encounter.state.rules if encounter.system.key == system else {}
        own = builds.of(library.characters, key)
        keys = list(dict.fromkeys([*own, *library.search(system=system)]))
        self._characters = {str(each): library.characters[each] for each in keys}
        titles = {each: character.full_label for each, character in self._characters.items()}
        self._sides = DropDown("First build"), DropDown("Second build")
        chosen = (key, next((each for each in keys if each != key), key))
        for side, each in zip(self._sides, chosen, strict=True):
            side.set_choices(titles, str(each))
            side.activated.connect(self._show)
        self._only = check_box("Only differences")
        self._only.clicked.connect(self._show)
        self.table, self._about = QTableWidget(0, 3), Label(role="small", wrap=True)
        self.table.setAccessibleName("Comparison")
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.table.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.table.setTabKeyNavigation(False)
        self.table.setStyleSheet(f"gridline-color: {theme.colour('line').name()};")  # Wrapped cells need a border.
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().sectionResized.connect(self.table.resizeRowsToContents)
        heading = row((self._only, 1), *((side, 1) for side in self._sides))
        foot = row((self._about, 1), button("Close", self.accept))
        self.setLayout(column(heading, (self.table, 1), foot, margin=12, spacing=8))
        windows.fit(self, theme.em(58), theme.em(38))
        self._show()

    def _add_line(self, *cells: str, is_heading: bool = False, differs: bool = False) -> None:
        self.table.insertRow(line := self.table.rowCount())
        for place, words in enumerate(cells):
            item = QTableWidgetItem(words[:_LONGEST_CELL])
            item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
            item.setFont(theme.font(bold=is_heading))
            item.setForeground(theme.colour("gold" if is_heading else "text" if differs else "dim"))
            if differs:
                item.setBackground(theme.colour("gold_wash"))
            self.table.setItem(line, place, item)
        if is_heading:
            self.table.setSpan(line, 0, 1, 3)

    def _show(self) -> None:
        self.table.clearSpans()
        self.table.setRowCount(0)
        left, right = (self._characters[side.value] for side in self._sides)
        try:
            sections = comparing.compare(left, right, self._rules)
        except RollkeeperError as error:
            self._about.say(str(error), "bad")
            return
        for section in sections:
            if rows := [each for each in section.rows if each.differs or not self._only.isChecked()]:
                self._add_line(section.title, is_heading=True)
            for each in rows:
                label = _MARK + each.label if each.differs else each.label
                self._add_line(label, each.left, each.right, differs=each.differs)
        self.table.resizeRowsToContents()
        count = sum(each.differs for section in sections for each in section.rows)
        verdict = f"{names.counted(count, 'line differs', 'lines differ')}." if count else "These two are the same."
        self._about.say(f"{verdict} The odds are against the other side as the Odds page first shows it.")
