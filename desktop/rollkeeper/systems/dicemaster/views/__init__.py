"""This system's own widgets. It has no builder, because its character is only a profile."""

from rollkeeper.systems.dicemaster.views.quick_roll import QuickRoll
from rollkeeper.systems.dicemaster.views.sheet_form import FreeSheetForm
from rollkeeper.systems.dicemaster.views.tables_form import TablesForm
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(None, FreeSheetForm, QuickRoll, written_rule=TablesForm)
