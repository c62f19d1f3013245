"""What an entry's tooltip says, and what the user should know while editing it."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Any

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import profile
from rollkeeper.core.model.markup import Markup
from rollkeeper.core.model.profile import as_number, as_text, fields
from rollkeeper.ui.characters.profile import choices, edits, kinds
from rollkeeper.ui.characters.profile.fields import Record, Subject
from rollkeeper.ui.characters.profile.outline import Entry, name_at, walk
from rollkeeper.widgets.writing.tooltip import Line

_ITEMS = (kinds.ITEM, kinds.ITEM_COPY, kinds.FOR_SALE, kinds.REAGENT)
_RECIPES = (kinds.RECIPE, kinds.EFFECTS["recipe"])
_SEGMENTS = 12


@plain_data
class Tooltip:
    title: str
    lines: list[Line] = field(default_factory=list)
    text: str = ""
    icon: str = ""
    markup: Markup = "plain"
    colour: str = "white"


def _text(record: Any, *path: str) -> str:
    return as_text(profile.stored(record, *path))


def _whole(record: Record, key: str) -> int:
    return int(as_number(record.get(key)))


def colour_of(value: Any) -> str:
    parts = (max(0, min(round(as_number(profile.stored(value, place)) * 255), 255)) for place in (1, 2, 3))
    return "#" + "".join(f"{part:02x}" for part in parts)


def quality_colour(item: Record) -> str:
    return choices.QUALITY_COLOURS.get(int(as_number(item.get("quality", 1))), "#ffffff")


def _gauge(title: str, now: int, most: int, colour: str) -> list[Line]:
    segments = max(1, min(most, _SEGMENTS))
    full = max(0, min(round(segments * now / max(most, 1)), segments))
    return [Line(title, f"{now} / {most}"), Line("●" * full + "○" * (segments - full), colour=colour)]


def _health(record: Record) -> list[Line]:
    lines = _gauge("Health", _whole(record, "health"), _whole(record, "healthMax"), "red")
    return [*lines, Line("Armour", str(_whole(record, "armor")))]


def _before(amount: str, noun: str) -> str:
    """Makes "5 minutes" into "5 minute cooldown"."""
    return f"{amount.removesuffix('s')} {noun}" if noun else amount


def _trait(subject: Subject, trait: Record) -> Tooltip:
    def word(key: str, titles: Mapping[str, str], after: str = "") -> str:
        value = _text(trait, key)
        return "" if value == "NONE" else _before(titles.get(value, value), after)

    lines = [
        Line(word("usage", choices.usages(subject)), word("range", choices.RANGES, "range")),
        Line(word("castTime", choices.CAST_TIMES), word("cooldown", choices.COOLDOWNS, "cooldown")),
    ]
    return Tooltip(_text(trait, "name"), lines, _text(trait, "desc"), _text(trait, "icon"), "trait")


def _skill(subject: Subject, place: int, skill: Record) -> Tooltip:
    rank, cap, bonus = _whole(skill, "rank"), _whole(skill, "maxRank"), subject.bonuses[place]
    lines, rest = [Line(f"Rank (cap {cap})" if cap else "Rank", f"{rank:+}")], bonus - rank
    places = {_text(each, "guid"): other for other, each in reversed(profile.skills(subject.own).items())}
    for guid in map(as_text, fields(skill.get("skillModifiers")).values()):
        if other := places.get(guid):
            lines.append(Line(name_at(subject, "skills", other), f"{subject.bonuses[other]:+}"))
            rest -= subject.bonuses[other]
    if rest:
        lines.append(Line("Active buffs", f"{rest:+}"))
    lines.append(Line("Whole bonus", f"{bonus:+}", "red" if bonus < 0 else "green"))
    return Tooltip(_text(skill, "name"), lines, _text(skill, "desc"), _text(skill, "icon"))


def _requirement(record: Record) -> Line:
    skill = record.get("requiredSkill")
    return Line(f"Requires {_text(skill, 'name')} ({_text(skill, 'rank')})" if skill else "")


def _item(item: Record) -> Tooltip:
    binding = choices.BINDINGS.get(_whole(item, "itemBind"), "") if _whole(item, "itemBind") else ""
    use, flavour, author = (_text(item, key) for key in ("useText", "flavorText", "author"))
    if use and (seconds := _whole(item, "cooldown")) > 1:
        use += f" ({_before(choices.time_text(seconds), 'cooldown')})"
    lines = [
        Line("Soulbound" if item.get("soulbound") else binding),
        Line(_text(item, "whiteText1"), _text(item, "whiteText2")),
        Line(", ".join(map(str, fields(item.get("properties")))), colour="#66bbff"),
        Line(use, colour="green", markup="item"),
        _requirement(item),
        Line(flavour and f'"{flavour}"', colour="gold", markup="item"),
        Line(author and f"<Made by {author}>", colour="green"),
    ]
    if "price" in item:
        lines.append(
            Line(f"Price for {_text(item, 'stackCount')}", f"{_text(item, 'price')} {_text(item, 'currency', 'name')}")
        )
    return Tooltip(_text(item, "name"), lines, icon=_text(item, "icon"), colour=quality_colour(item))


def _recipe(recipe: Record) -> Tooltip:
    amounts = dict.fromkeys(_text(recipe, key) for key in ("yieldMin", "yieldMax"))
    tool, item = _text(recipe, "requiredTool", "name"), fields(recipe.get("item"))
    lines = [Line(f"Makes {' to '.join(amounts)}"), _requirement(recipe), Line(tool and f"Requires {tool}")]
    lines += [Line(_text(each, "name"), f"×{_text(each, 'count')}") for each in fields(recipe.get("reagents")).values()]
    return Tooltip(
        _text(item, "name"), lines, _text(recipe, "description"), _text(item, "icon"), "plain", quality_colour(item)
    )


def _buff(buff: Record) -> Tooltip:
    skill, lasts = _text(buff, "skill"), 0 if buff.get("cancelable") else _whole(buff, "duration")
    lines = [Line(skill and f"{_whole(buff, 'skillRank'):+} {skill}", choices.DURATIONS.get(lasts, ""))]
    return Tooltip(_text(buff, "name"), lines, _text(buff, "desc"), _text(buff, "icon"), "trait")


def _of_the_character(subject: Subject, entry: Entry) -> Tooltip:
    own = subject.record(())
    if entry.kind is kinds.LEVEL:
        lines = [Line(f"Level {_text(own, 'level')}", _text(own, "alignment").replace("(None)", ""))]
        return Tooltip(subject.author, lines + _gauge("Experience", _whole(own, "experience"), 100, "#c070ff"))
    if entry.kind is kinds.BARS:
        lines, power = _health(own), _text(own, "manaType")
        if power != "None":
            lines += _gauge(choices.POWERS.get(power, power), _whole(own, "mana"), _whole(own, "manaMax"), "#4c9aff")
        return Tooltip(subject.author, [*lines, Line("Dice", _text(own, "dice"))])
    if entry.kind is kinds.BAG:
        return Tooltip(entry.title, [Line("Slots used", entry.detail)], icon=_text(own, "inventoryIcon"))
    stock = profile.entries(subject.own, "shop").values()
    lines = [Line(_text(item, "name"), f"{_text(item, 'price')} {_text(item, 'currency', 'name')}") for item in stock]
    return Tooltip(entry.title, lines, icon=_text(own, "shopIcon"))


def tooltip(subject: Subject, entry: Entry) -> Tooltip:
    """An effect with no tooltip of its own shows that of the trait or item that carries it."""
    path, kind, record = entry.path, entry.kind, subject.record(entry.path)
    name, icon = _text(record, "name"), _text(record, "icon")
    if not path:
        made = _of_the_character(subject, entry)
    elif kind is kinds.SKILL:
        made = _skill(subject, int(path[1]), record)
    elif kind in _RECIPES:
        made = _recipe(record)
    elif kind in (kinds.BOOK, kinds.PAGE):
        page = (*path, "pages", 1) if kind is kinds.BOOK else path
        made = Tooltip("", text=profile.text(subject.own, *page), markup="book")
    elif kind is kinds.EFFECTS["buff"]:
        made = _buff(record)
    elif kind is kinds.PET:
        made = Tooltip(name, [Line(_text(record, "type")), *_health(record)], icon=icon)
    elif kind in (kinds.CHARGES, kinds.PROGRESS):
        most = _whole(record, "max") if kind is kinds.CHARGES else 100
        lines = _gauge("Now", _whole(record, "count"), most, colour_of(record.get("color")))
        made = Tooltip(name.partition("/")[0], lines, _text(record, "tooltip"))
    elif kind in (kinds.COINS, kinds.CURRENCY):
        made = Tooltip(name, [Line("Total", _text(record, "value"))], _text(record, "description"), icon)
    elif kind is kinds.HEADER:
        made = Tooltip(name, [Line(child.title, child.detail) for child in entry.children])
    elif path[0] == "traits" and len(path) <= len(("traits", 1, "effects", "buff")):
        made = _trait(subject, subject.record(path[:2]))
    else:
        made = _item(record if kind in _ITEMS else subject.record(path[:-2]))
    return made


def warnings(subject: Subject, entry: Entry) -> Iterator[str]:
    record = subject.record(entry.path)
    if entry.is_script:
        yield "This is a script. Rollkeeper never runs it, but DiceMaster does, and it can do all that an add-on can."
    elif entry.kind is not kinds.HEADER and any(each.is_script for each in walk(entry.children)):
        yield "This carries a script, which DiceMaster runs when it is used."
    if entry.kind is kinds.EFFECTS["buff"] and not _text(record, "desc"):
        yield "A buff does nothing until it has a description."
    if entry.kind in _RECIPES and not fields(record.get("reagents")):
        yield "A recipe needs 1 to 8 reagents."
    if entry.path[:1] == ("skills",):
        name, skills = _text(record, "name"), profile.entries(subject.own, "skills").values()
        if sum(_text(each, "name") == name for each in skills) > 1:
            yield "Another skill or header has this name, and DiceMaster needs each to have its own."
        if entry.kind is kinds.SKILL and name.casefold() in map(str.casefold, subject.ruled_skills):
            yield "The rules have a skill of this name, so its rank is set under Build."


def notes(subject: Subject, entry: Entry) -> Iterator[str]:
    if entry.kind.about:
        yield entry.kind.about
    if any((*entry.path, *each.path) in subject.ruled for each in entry.kind.fields):
        yield "What the rules settle is changed under Build."
    if others := edits.other_stacks(subject.own, entry.path):
        yield f"Edits also change its {names.counted(len(others), 'other stack')}."
    author = _text(subject.record(entry.path), "author")
    if entry.kind is kinds.ITEM and author and author != subject.author:
        yield f"In the game, only {author} can edit or sell this."
