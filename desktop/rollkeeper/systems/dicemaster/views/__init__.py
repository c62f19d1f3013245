"""This system's own widgets. It has no builder, because its character is only a profile."""

from rollkeeper.systems.dicemaster.views.quick_roll import QuickRoll
from rollkeeper.systems.dicemaster.views.sheet_form import FreeSheetForm
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(None, FreeSheetForm, QuickRoll)
