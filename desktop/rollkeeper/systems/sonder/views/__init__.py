"""Sonder's own widgets."""

from rollkeeper.systems.sonder.views.builder import SonderBuilder
from rollkeeper.systems.sonder.views.forms import SonderSheetForm
from rollkeeper.systems.sonder.views.quick_check import QuickCheck
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(SonderBuilder, SonderSheetForm, QuickCheck)
