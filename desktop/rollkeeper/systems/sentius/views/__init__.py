"""Sentius's own widgets."""

from rollkeeper.systems.sentius.views.builder import SentiusBuilder
from rollkeeper.systems.sentius.views.inspector import DiceLadders, fill_menu
from rollkeeper.systems.sentius.views.quick_roll import QuickRoll
from rollkeeper.systems.sentius.views.sheet_form import SentiusSheetForm
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(SentiusBuilder, SentiusSheetForm, QuickRoll, DiceLadders, fill_menu)
