"""Shows reactions and other choices at the moment when they are legal."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from rollkeeper.core.ruleset.display import Offer
from rollkeeper.ui.battle.common.controller import BattleController
from rollkeeper.widgets import icons, theme
from rollkeeper.widgets.controls import button, menu_button, menu_item
from rollkeeper.widgets.layouts import Flow, how_many_fit

_MOST_BUTTONS = 6
_MORE_WIDTH = 4.5


class OfferPanel(Flow):
    def __init__(self, controller: BattleController) -> None:
        super().__init__(gap=4)
        self._controller, self.one_row = controller, 0

    def refresh(self) -> None:
        offers = self._controller.system.actions.offers(self._controller.state)
        buttons = [self._button(offer) for offer in offers[:_MOST_BUTTONS]]
        if self.one_row and how_many_fit(buttons, self.one_row, 4) < len(offers):
            del buttons[max(1, how_many_fit(buttons, self.one_row - theme.em(_MORE_WIDTH), 4)) :]
        if rest := offers[len(buttons) :]:
            buttons.append(menu_button(f"{len(rest)} more", partial(self._fill, rest), "menu_down"))
        self.set_items(buttons)
        self.setHidden(not offers)

    def _button(self, offer: Offer) -> QWidget:
        made = button(offer.label, partial(self._take, offer), tip=offer.tip)
        made.setIcon(icons.icon(offer.glyph, "orb"))
        return made

    def _take(self, offer: Offer) -> None:
        from rollkeeper.ui.battle.dialogs.combatant_dialogs import take_offer  # Launch does not need its forms.

        take_offer(self, self._controller, offer)

    def _fill(self, offers: list[Offer], menu: QMenu) -> None:
        for offer in offers:
            menu_item(menu, offer.label, partial(self._take, offer), offer.glyph)
