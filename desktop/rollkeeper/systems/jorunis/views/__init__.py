"""The widgets of Codex Jorunis."""

from PySide6.QtWidgets import QMenu

from rollkeeper.systems.jorunis.views import chart_menu, saving
from rollkeeper.systems.jorunis.views.builder import JorunisBuilder
from rollkeeper.systems.jorunis.views.inspector import WoundInspector
from rollkeeper.systems.jorunis.views.quick_roll import QuickRoll
from rollkeeper.systems.jorunis.views.sheet_form import JorunisSheetForm
from rollkeeper.widgets.system_views import HostTools, SystemViews


def _fill_menu(menu: QMenu, tools: HostTools) -> None:
    chart_menu.fill(menu, tools)
    saving.fill_menu(menu, tools)


VIEWS = SystemViews(
    JorunisBuilder, JorunisSheetForm, QuickRoll, WoundInspector, _fill_menu, after_battle=saving.SaveCard
)
