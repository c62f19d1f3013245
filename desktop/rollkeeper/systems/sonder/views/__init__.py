"""Sonder's own widgets."""

from rollkeeper.systems.sonder.views.builder import SonderBuilder
from rollkeeper.systems.sonder.views.quick_roll import QuickRoll
from rollkeeper.systems.sonder.views.sheet_form import SonderSheetForm
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(SonderBuilder, SonderSheetForm, QuickRoll)
