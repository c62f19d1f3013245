"""The builder: ranks, then ancestry and the typed-in values, then what follows from them."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rollkeeper.core.common import names
from rollkeeper.core.model.character import Problem
from rollkeeper.systems.sentius import articles, fighter, odds, outcome
from rollkeeper.systems.sentius.character import ENTRIES, SentiusCharacter, problems
from rollkeeper.systems.sentius.rolls import Check
from rollkeeper.systems.sentius.tables import ATHLETICS, LEADERSHIP, PHYSICAL, RANKS, RULES, find
from rollkeeper.systems.sentius.views.panels import EntryPanel, ProvisionalPanel, RankPanel
from rollkeeper.systems.sentius.views.weapon_panel import WeaponPanel
from rollkeeper.widgets import theme
from rollkeeper.widgets.builder import Editor, fact_line, three_columns
from rollkeeper.widgets.cards import IconCard
from rollkeeper.widgets.layouts import STRETCH, Flow, column, refill
from rollkeeper.widgets.notices import Notices
from rollkeeper.widgets.text import Label


def _shrinking(title: str, die: int) -> QWidget:
    sizes = (f"d{size}" for size in reversed(outcome.OUR_RULINGS.ladder) if size <= die)
    return fact_line(title, f"d{die}", " › ".join(sizes))


def _consequences(own: SentiusCharacter) -> list[QWidget]:
    def check_line(title: str, skill: str, about: str = "") -> QWidget:
        check = Check(own.rank(skill), own.grit_die)
        return fact_line(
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
        fact_line(
            "Defense", f"{melee} / {ranged}", "Melee and Ranged, with the shield" if own.shield else "Melee and Ranged"
        ),
        *(_shrinking(title, die) for title, die in dice.items() if die),
    ]
    if own.stride is not None and own.stride_die:
        lines.append(fact_line("Run", f"{own.stride + 1}–{own.stride + own.stride_die}"))
    lines.append(fact_line("Breath", names.counted(fighter.breath(own), "round")))
    if own.weapons:
        lines.append(Label("ATTACKS", "heading"))
        lines += (check_line(each.label, each.skill, each.effects) for each in own.weapons)
    uses = {"Dodge": ATHLETICS, "Bolster": LEADERSHIP}
    lines += [Label("CHECKS", "heading"), *(check_line(title, skill) for title, skill in uses.items())]
    return [*lines, check_line("Resist", PHYSICAL, "Against Grab and Disarm")]


def _what_if(character: SentiusCharacter, name: str, rank: str) -> str:
    own = character.playable()
    checks = [Check(each if each in RANKS else own.rank(name), own.grit_die) for each in (own.rank(name), rank)]
    passes = [names.percent(odds.passes(check)) for check in checks]
    criticals = [names.percent(odds.grades(check)["critical"]) for check in checks]
    return f"{name} at {rank}: a check succeeds {' → '.join(passes)}, and is critical {' → '.join(criticals)}."


def _problems(character: SentiusCharacter) -> list[Problem]:
    """Gathers the blank values into one problem, or a new sheet would open on a wall of them."""
    found = problems(character)
    if blank := [each for each in found if each.severity == "missing" and each.place in ENTRIES]:
        listed = names.listing((ENTRIES[each.place].label for each in blank), most=len(ENTRIES))
        found = [each for each in found if each not in blank]
        found.append(replace(blank[0], message=f"No formula is published, so ask your host for: {listed}."))
    return found


class SentiusBuilder(Editor[SentiusCharacter]):
    def __init__(self, notices: Notices) -> None:
        super().__init__(SentiusCharacter(), _problems)
        ranks = self.part(RankPanel("ABILITIES", RULES.abilities)), self.part(RankPanel("SKILLS", RULES.skills))
        for panel in ranks:
            panel.pointed_at.connect(lambda name, rank: notices.hint(_what_if(self.character, name, rank)))
        self._cards = {
            name: IconCard(name, each.glyph, articles.ancestry_text(each)) for name, each in RULES.ancestries.items()
        }
        for name, card in self._cards.items():
            card.clicked.connect(partial(self._choose_ancestry, name))
        ancestry = Label("ANCESTRY", "heading"), Flow(theme.em(9), 4, items=self._cards.values())
        entries = self.part(EntryPanel()), self.problem_label("ancestry", "size", "vehicle", *ENTRIES)
        self._follows = column(spacing=5)
        left = column(*ranks, self.part(ProvisionalPanel()), self.problem_label("abilities", "skills"), STRETCH)
        middle = column(*ancestry, *entries, self.part(WeaponPanel()), self.problem_label("weapons"), STRETCH)
        self.setLayout(three_columns(left, middle, column(self._follows, STRETCH), (14.5, 10.5, 12.5), left_margin=8))

    def refresh(self) -> None:
        for name, card in self._cards.items():
            card.setChecked(find(self.character.ancestry, [name]) is not None)
        refill(self._follows, _consequences(self.character.playable()))

    def _choose_ancestry(self, name: str) -> None:
        self._cards[name].setChecked(True)
        self.change({"ancestry": name})
