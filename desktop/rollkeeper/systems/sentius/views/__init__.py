"""Sentius's own widgets."""

from rollkeeper.systems.sentius.views.builder import SentiusBuilder
from rollkeeper.systems.sentius.views.inspector import DiceLadders, SentiusSheetForm, fill_menu
from rollkeeper.systems.sentius.views.quick_roll import QuickRoll
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(SentiusBuilder, SentiusSheetForm, QuickRoll, DiceLadders, fill_menu)
