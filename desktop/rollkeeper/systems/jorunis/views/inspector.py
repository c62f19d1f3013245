"""One combatant's wounds on the body diagram, and all that can be done about them."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from rollkeeper.core.commands.line import run_line
from rollkeeper.core.model.data import Combatant, Exchange
from rollkeeper.core.model.state import State
from rollkeeper.core.play import actions
from rollkeeper.core.ruleset.display import Offer
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.ruleset.words import quote
from rollkeeper.kit import open_exchanges
from rollkeeper.systems.jorunis import blow, charts, fighter, wounds
from rollkeeper.systems.jorunis.blow import Blow
from rollkeeper.systems.jorunis.fighter import Fighter
from rollkeeper.systems.jorunis.offers import wound_offers
from rollkeeper.systems.jorunis.tables import House
from rollkeeper.systems.jorunis.views import chart_menu
from rollkeeper.systems.jorunis.views.body import BodyDiagram
from rollkeeper.widgets import theme
from rollkeeper.widgets.controls import button
from rollkeeper.widgets.fields import Fields
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, row
from rollkeeper.widgets.system_views import HostTools, Inspector
from rollkeeper.widgets.text import ElidedLabel, Label

_SETTLING = 30  # The nested layouts get this many milliseconds to make room for the form.


class WoundInspector(Inspector):
    def __init__(self, tools: HostTools) -> None:
        super().__init__()
        self._tools, self._who, self._line = tools, 0, ""
        self._offers: list[Offer] = []
        self._name, self._blood = ElidedLabel(role="title"), Label(wrap=True)
        self._wounds, self._hint = Label(wrap=True), Label(role="small", wrap=True)
        self._body, self._buttons = BodyDiagram(12.5), Flow(gap=4)
        self._body.picked.connect(self._pick)
        self._asking, self._fields = Label(role="strong", wrap=True), Fields(6)
        cancel = button("Never mind")
        ends = row(STRETCH, cancel, button("Apply", self._apply, role="primary"))
        self._form = frame(column(self._asking, self._fields, ends))
        cancel.clicked.connect(self._form.hide)
        self._kept = button("Use the charts that you kept", partial(chart_menu.use_kept, tools), "table", "flat")
        words = column(self._name, self._blood, self._wounds, self._hint, self._buttons, STRETCH, spacing=4)
        top = row(column(self._body, STRETCH), (words, 1), spacing=theme.em(0.6))
        self.setLayout(column(frame(column(top, self._form, self._kept, margin=10), "card"), STRETCH))
        self._form.hide()

    def show_combatant(self, combatant: Combatant) -> None:
        state, own, blood = self._tools.state(), Fighter(combatant), combatant.meter(fighter.BLOOD)
        if combatant.id != self._who:
            self._form.hide()
        self._who, taken = combatant.id, list(own.wounds.values())
        self._name.setText(own.name)
        self._body.show_wounds(taken)
        applies = {
            "Dead" if own.is_dead else "Unconscious": own.is_down,
            f"Blood {blood.value} of {blood.maximum}": blood.maximum,
            f"bleeding {own.bleeding} a round": own.bleeding,
            f"{own.xp} XP": own.xp,
        }
        facts = [fact for fact in applies if applies[fact]]
        facts += [f"{limb} useless" for limb in wounds.useless_limbs(taken, House.of(state.rules))]
        self._blood.say(" · ".join(facts), "bad" if own.is_down or own.bleeding else "")
        self._wounds.setText("\n".join(f"{n}. {wound}" for n, wound in enumerate(taken, 1)) or "No wounds.")
        self._hint.say("Click the body where the blow lands." if self._is_asked_where() else "", "warning")
        if (offers := list(wound_offers(own))) != self._offers:
            self._offers = offers
            made = (button(each.label, partial(self._take, each), each.glyph, tip=each.tip) for each in offers)
            self._buttons.set_items(list[QWidget](made))
        self._kept.setHidden(charts.RECORD in state.records or not chart_menu.kept(self._tools))

    def _is_asked_where(self) -> bool:
        return _asking_where(self._tools.state(), self._who) is not None

    def _pick(self, location: str, side: str) -> None:
        if self._is_asked_where():
            self._tools.run(partial(_answer_where, who=self._who, location=location, side=side))
            return
        adding = self._offers[0]
        line = f"{adding.line} location={quote(location)}" + (f" side={side}" if side else "")
        rest = tuple(each for each in adding.fields if each.key not in ("location", "side"))
        self._take(Offer(f"A wound: {wounds.place_name(location, side)}", adding.glyph, line, fields=rest))

    def _take(self, offer: Offer) -> None:
        self._line = offer.line
        self._asking.setText(offer.label.rstrip("…"))
        self._fields.show_fields(offer.fields)
        self._form.setVisible(bool(offer.fields))
        if offer.fields:
            self._fields.take_keyboard()
            QTimer.singleShot(_SETTLING, self, self._scroll_to_form)
        else:
            self._apply()

    def _scroll_to_form(self) -> None:
        for area in self.window().findChildren(QScrollArea):
            if area.isAncestorOf(self):
                area.ensureWidgetVisible(self._form)

    def _apply(self) -> None:
        line = " ".join([self._line, *(f"{key}={quote(value)}" for key, value in self._fields.options().items())])
        if self._tools.run(partial(run_line, line=line)):
            self._form.hide()


def _asking_where(state: State, who: int | None) -> Exchange | None:
    asking = (each for each in open_exchanges.in_play(state) if each.kind in (blow.LOCATION, blow.SIDE))
    return next((each for each in asking if not each.complete and Blow.of(each).target == who), None)


def _answer_where(context: Context, who: int | None, location: str, side: str) -> Events:
    """One click answers the location, and the side if that is asked next."""
    if (asking := _asking_where(context.state, who)) is None:
        return
    if asking.kind == blow.LOCATION:
        sided = f"{location} {side}"
        yield from actions.answer(context, sided if sided in asking.questions[-1].choices else location, asking.id)
        if not side:
            return
    if (following := context.state.exchanges.get(asking.id)) and following.kind == blow.SIDE:
        yield from actions.answer(context, side or location, asking.id)
