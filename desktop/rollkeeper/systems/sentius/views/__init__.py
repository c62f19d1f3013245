"""Sentius's own widgets."""

from rollkeeper.systems.sentius.views.builder import SentiusBuilder
from rollkeeper.systems.sentius.views.hosting import DiceLadders, SentiusSheetForm, fill_menu
from rollkeeper.systems.sentius.views.quick_check import QuickCheck
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(SentiusBuilder, SentiusSheetForm, QuickCheck, DiceLadders, fill_menu)
