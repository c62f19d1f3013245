"""The builder: ranks, then ancestry and the typed-in values, then what follows from them."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character
from rollkeeper.systems.sentius import articles, fighter, odds, outcome
from rollkeeper.systems.sentius.character import ENTRIES, SentiusCharacter, problems
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.tables import ATHLETICS, LEADERSHIP, PHYSICAL, RANKS, RULES, find
from rollkeeper.systems.sentius.views.panels import EntryPanel, RankPanel
from rollkeeper.systems.sentius.views.weapon_panel import WeaponPanel
from rollkeeper.widgets import theme
from rollkeeper.widgets.cards import IconCard
from rollkeeper.widgets.layouts import STRETCH, Flow, column, frame, refill, row, scrolling
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.problems import ProblemLabel
from rollkeeper.widgets.system_views import Builder
from rollkeeper.widgets.text import ElidedLabel, Label


def _fact(title: str, value: str, about: str = "") -> QWidget:
    details = Label(role="small", wrap=True)
    line = frame(column(row((ElidedLabel(title), 1), Label(value, "strong")), details, spacing=0))
    line.setAccessibleName(f"{title}: {value}")
    details.say(about)
    return line


def _shrinking(title: str, die: int) -> QWidget:
    sizes = (f"d{size}" for size in reversed(outcome.OUR_RULINGS.ladder) if size <= die)
    return _fact(title, f"d{die}", " › ".join(sizes))


def _consequences(own: SentiusCharacter) -> list[QWidget]:
    def check_line(title: str, skill: str, about: str = "") -> QWidget:
        check = Check(own.rank(skill), own.grit_die)
        return _fact(
            title, f"{check.rung} + d{own.grit_die}", about or f"Succeeds {float(odds.passes(check)):.0%} of the time"
        )

    melee, ranged = ("?" if each is None else each for each in fighter.defenses(own, frozenset()))
    dice = {
        "Cybernetic": own.cybernetic_die,
        "Health": own.health_die,
        f"Armor, AR {own.armor_rating or 0}": own.armor_die,
    }
    lines = [
        Label(f"{own.vehicle.title() or own.ancestry} · {own.size}", "title", wrap=True),
        _fact("Defense", f"{melee} / {ranged}", "Melee and Ranged" + ", with the shield" * own.shield),
        *(_shrinking(title, die) for title, die in dice.items() if die),
    ]
    if own.stride is not None and own.stride_die:
        lines.append(_fact("Run", f"{own.stride + 1}–{own.stride + own.stride_die}"))
    lines.append(_fact("Breath", names.counted(fighter.breath(own), "round")))
    if own.weapons:
        lines += [
            Label("ATTACKS", "heading"),
            *(check_line(each.label, each.skill, each.effects) for each in own.weapons),
        ]
    uses = {"Dodge": ATHLETICS, "Bolster": LEADERSHIP}
    lines += [Label("CHECKS", "heading"), *(check_line(title, skill) for title, skill in uses.items())]
    return [*lines, check_line("Resist", PHYSICAL, "Against Grab and Disarm")]


def _what_if(character: SentiusCharacter, name: str, rank: str) -> str:
    own = character.playable()
    checks = [Check(each if each in RANKS else own.rank(name), own.grit_die) for each in (own.rank(name), rank)]
    passes = [names.percent(odds.passes(check)) for check in checks]
    criticals = [names.percent(odds.grades(check)["critical"]) for check in checks]
    return f"{name} at {rank}: a check succeeds {' → '.join(passes)}, and is critical {' → '.join(criticals)}."


class SentiusBuilder(Builder):
    def __init__(self, notices: Notices) -> None:
        super().__init__()
        abilities, skills = RankPanel("ABILITIES", RULES.abilities), RankPanel("SKILLS", RULES.skills)
        for ranks in (abilities, skills):
            ranks.pointed_at.connect(lambda name, rank: notices.hint(_what_if(abilities.character, name, rank)))
        self._entries, weapons = EntryPanel(), WeaponPanel()
        self._panels = (abilities, skills, self._entries, weapons)
        for panel in self._panels:
            panel.edited.connect(self.edited)
        self._cards = {
            name: IconCard(name, each.glyph, articles.ancestry_text(each)) for name, each in RULES.ancestries.items()
        }
        for name, card in self._cards.items():
            card.clicked.connect(partial(self._choose_ancestry, name))
        cards = Flow(cell=theme.em(9), gap=4)
        cards.set_items(list(self._cards.values()))
        self._faults = {
            places: ProblemLabel()
            for places in (("abilities", "skills"), ("ancestry", "size", "vehicle", *ENTRIES), ("weapons",))
        }
        rank_faults, entry_faults, weapon_faults = self._faults.values()
        self._follows = column(spacing=5)
        middle = column(
            Label("ANCESTRY", "heading"), cards, self._entries, entry_faults, weapons, weapon_faults, STRETCH
        )
        left = frame(column(scrolling(column(abilities, skills, rank_faults, STRETCH)), margin=8), "panel")
        right = frame(column(scrolling(column(self._follows, STRETCH)), margin=10), "panel")
        left.setFixedWidth(theme.em(15.5))
        right.setMinimumWidth(theme.em(10.5))
        right.setMaximumWidth(theme.em(12.5))
        self.setLayout(row(left, (scrolling(middle, clips=False), 1), (right, 1), spacing=8))

    def show_character(self, character: Character) -> None:
        assert isinstance(character, SentiusCharacter)
        for panel in self._panels:
            panel.show_character(character)
        for name, card in self._cards.items():
            card.setChecked(find(character.ancestry, [name]) is not None)
        found = problems(character)
        blank = [each for each in found if each.severity == "missing" and each.place in ENTRIES]
        if blank:  # As one line, or a new sheet would open on a wall of them.
            listed = names.listing((ENTRIES[each.place].label for each in blank), most=len(ENTRIES))
            found = [each for each in found if each not in blank]
            found.append(replace(blank[0], message=f"No formula is published, so ask your host for: {listed}."))
        for places, label in self._faults.items():
            label.show_problems(found, *places)
        refill(self._follows, _consequences(character.playable()))

    def _choose_ancestry(self, name: str) -> None:
        self._cards[name].setChecked(True)
        self._entries.change("ancestry", name)
