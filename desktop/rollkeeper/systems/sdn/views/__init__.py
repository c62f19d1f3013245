"""SDN's own widgets."""

from rollkeeper.systems.sdn.views.builder import SdnBuilder
from rollkeeper.systems.sdn.views.forms import SdnSheetForm
from rollkeeper.systems.sdn.views.inspector import SdnInspector, fill_menu
from rollkeeper.systems.sdn.views.quick_roll import QuickRoll
from rollkeeper.widgets.system_views import SystemViews

VIEWS = SystemViews(SdnBuilder, SdnSheetForm, QuickRoll, SdnInspector, fill_menu)
