"""Wanderer's own widgets. Each is loaded when it is needed, since a launch shows one at most."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.system_views import Builder, HostTools, QuickTools, SheetForm, SystemViews

if TYPE_CHECKING:
    from rollkeeper.core.model.data import Combatant


def _builder(notices: Notices) -> Builder:
    from rollkeeper.systems.wanderer.views.builder import WandererBuilder

    return WandererBuilder(notices)


def _sheet_form(combatant: "Combatant", tools: HostTools) -> SheetForm:
    from rollkeeper.systems.wanderer.views.sheet_form import WandererSheetForm

    return WandererSheetForm(combatant, tools)


def _quick_roll(tools: QuickTools) -> QWidget:
    from rollkeeper.systems.wanderer.views.quick_roll import QuickRoll

    return QuickRoll(tools)


VIEWS = SystemViews(_builder, _sheet_form, _quick_roll)
