"""Wanderer's own widgets. Only the builder is shown at launch, so the other two are loaded when they are needed."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from rollkeeper.systems.wanderer.views.builder import WandererBuilder
from rollkeeper.widgets.system_views import HostTools, QuickTools, SheetForm, SystemViews

if TYPE_CHECKING:
    from rollkeeper.core.model.data import Combatant


def _sheet_form(combatant: "Combatant", tools: HostTools) -> SheetForm:
    from rollkeeper.systems.wanderer.views.sheet_form import WandererSheetForm

    return WandererSheetForm(combatant, tools)


def _quick_roll(tools: QuickTools) -> QWidget:
    from rollkeeper.systems.wanderer.views.quick_roll import QuickRoll

    return QuickRoll(tools)


VIEWS = SystemViews(WandererBuilder, _sheet_form, _quick_roll)
