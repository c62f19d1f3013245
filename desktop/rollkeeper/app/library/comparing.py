"""Two builds side by side: their bars, traits and skills, their odds, and whatever else differs."""

from collections.abc import Iterator, Mapping
from typing import Any

from rollkeeper import systems
from rollkeeper.app.library import bestiary, builds, panel_profile
from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import profile
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import PARTY
from rollkeeper.core.model.export_sheet import ExportSheet, Slot
from rollkeeper.core.model.markup import Reading, as_stored
from rollkeeper.core.model.saved_combatant import SavedCombatant
from rollkeeper.core.ruleset.odds_form import Chart, Option

ABSENT = "—"
_MOST_DETAILS, _LONGEST_CELL = 200, 2000
_NOT_DETAILS = {"name", "realm", "profile", "profile_as_imported", "traits", "skills", *builds.OWN_KEYS}
_BARS = ("health", "healthMax", "armor", "mana", "manaMax")


@plain_data
class Row:
    label: str
    left: str
    right: str

    @property
    def differs(self) -> bool:
        return self.left != self.right


@plain_data
class Section:
    title: str
    rows: list[Row]


def _section(title: str, left: Mapping[str, str], right: Mapping[str, str], absent: str = ABSENT) -> Section:
    return Section(title, [Row(key, left.get(key, absent), right.get(key, absent)) for key in {**left, **right}])


def _by_label(pairs: Iterator[tuple[str, str]]) -> dict[str, str]:
    """Numbers a label that comes again, so that two traits of one name both show."""
    found, seen = {}, dict[str, int]()
    for label, value in pairs:
        seen[label] = seen.get(label, 0) + 1
        found[label if seen[label] == 1 else f"{label} ({seen[label]})"] = value
    return found


def _bars(character: Character, sheet: ExportSheet) -> Iterator[tuple[str, str]]:
    system = systems.load(character.system)
    state = bestiary.scratch_state(system, SavedCombatant("You", PARTY, system.characters.battle_sheet(character)))
    [player] = state.combatants.values()
    uses = {slot.tick for slot in sheet.slots}
    ruled = (each for each in system.combatants.trackers(state, player) if system.panel.shows(each))
    yield from ((each.label, each.reading) for each in ruled if each.style != "uses" or each.label not in uses)
    for bar in panel_profile.bars(character, has_resource=sheet.resource is not None):
        yield bar.label, str(bar.value) if bar.meter in panel_profile.ARMOURS else bar.reading


def _trait(slot: Slot) -> tuple[str, str]:
    uses = "Passive." if slot.uses is None else f"{names.counted(slot.uses, 'use')}." if slot.uses else ""
    flavour = "".join(run.text for run in Reading(as_stored(slot.flavour[:_LONGEST_CELL]), "trait").runs)
    return slot.name, " ".join(f"{uses} {slot.rule} {flavour}".split()) or "Yes"


def _skills(sheet: ExportSheet) -> Iterator[tuple[str, str]]:
    return ((skill.name, str(skill.rank)) for group in sheet.skill_groups for skill in group.skills)


def _as_form_takes(option: Option, value: Any) -> Any:
    if option.kind == "number":
        return max(option.low, min(int(value), option.high))
    if option.kind == "choice":
        return value if value in option.choices else option.default
    if option.kind == "several":
        return ", ".join(choice for choice in option.choices if choice in str(value).split(", "))
    return bool(value)


def _charts(character: Character, side: int, rules: Mapping[str, str]) -> list[Chart]:
    form = systems.odds_form(character.system)
    own = form.of_character(character, side)
    return list(form.charts({o.key: _as_form_takes(o, own.get(o.key, o.default)) for o in form.options}, rules))


def _odds(left: Character, right: Character, rules: Mapping[str, str]) -> Iterator[Section]:
    """The other side is as the Odds page begins, so that both builds meet the same foe."""
    for side, role in enumerate(systems.odds_form(left.system).sides):
        for pair in zip(_charts(left, side, rules), _charts(right, side, rules), strict=False):
            title = " / ".join(dict.fromkeys(chart.title for chart in pair))
            shares = [_by_label((label, names.percent(share, 1)) for label, share in chart.bars) for chart in pair]
            yield _section(f"Odds as the {role.lower()}: {title}", shares[0], shares[1])


def _leaves(value: Any, path: profile.Place = ()) -> Iterator[tuple[profile.Place, str]]:
    if profile.is_table(value):
        for key, item in profile.fields(value).items():
            yield from _leaves(item, (*path, key))
    else:
        yield path, ("Yes" if value else "No") if isinstance(value, bool) else profile.as_text(value)


def _details(character: Character) -> dict[str, str]:
    """Gives every value that the other sections may not show, by its place in the file."""
    whole = profile.filled(character.profile, profile.DEFAULTS)
    leaves = (*_leaves(character.model_dump(mode="json", exclude=_NOT_DETAILS)), *_leaves(whole))
    return {" ".join(map(str, path)).replace("_", " "): value for path, value in leaves if path[0] not in _BARS}


def compare(left: Character, right: Character, rules: Mapping[str, str]) -> list[Section]:
    """Compares two characters of one system. `rules` are the house rules for the odds."""
    one, other = (systems.load(each.system).characters.export_sheet(each) for each in (left, right))
    details = [row for row in _section("", _details(left), _details(right)).rows if row.differs]
    cut = f", the first {_MOST_DETAILS} of {len(details)}" if len(details) > _MOST_DETAILS else ""
    sections = [
        _section("Bars", _by_label(_bars(left, one)), _by_label(_bars(right, other))),
        _section("Traits", _by_label(map(_trait, one.slots)), _by_label(map(_trait, other.slots))),
        _section("Skills", _by_label(_skills(one)), _by_label(_skills(other))),
        *_odds(left, right, rules),
        Section(f"Details that differ{cut}", details[:_MOST_DETAILS]),
    ]
    return [section for section in sections if section.rows]
