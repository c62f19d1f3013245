"""SDN's own widgets."""

from rollkeeper.systems.sdn.views.builder import SdnBuilder
from rollkeeper.systems.sdn.views.inspector import SdnInspector, fill_menu
from rollkeeper.systems.sdn.views.quick_roll import QuickRoll
from rollkeeper.systems.sdn.views.sheet_form import SdnSheetForm
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(SdnBuilder, SdnSheetForm, QuickRoll, SdnInspector, fill_menu)
