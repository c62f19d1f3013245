"""Wanderer's own widgets."""

from rollkeeper.systems.wanderer.views.builder import WandererBuilder
from rollkeeper.systems.wanderer.views.quick_roll import QuickRoll
from rollkeeper.systems.wanderer.views.sheet_form import WandererSheetForm
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(WandererBuilder, WandererSheetForm, QuickRoll)
