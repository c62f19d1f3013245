"""The widgets of Codex Jorunis."""

from rollkeeper.systems.jorunis.views import chart_menu
from rollkeeper.systems.jorunis.views.builder import JorunisBuilder
from rollkeeper.systems.jorunis.views.inspector import WoundInspector
from rollkeeper.systems.jorunis.views.quick_roll import QuickRoll
from rollkeeper.systems.jorunis.views.sheet_form import JorunisSheetForm
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(JorunisBuilder, JorunisSheetForm, QuickRoll, WoundInspector, chart_menu.fill)
