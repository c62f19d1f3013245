"""The sections of a profile as trees of entries, and searching them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import profile
from rollkeeper.core.model.markup import Reading
from rollkeeper.core.model.profile import Place, as_text
from rollkeeper.ui.characters.profile import kinds
from rollkeeper.ui.characters.profile.fields import Kind, Subject

_NAMING_KEYS = ("name", "title", "value", "soundPath", "effectName", "texture", "message")
_SEARCHED = ("line", "text", "script", "icon")


@plain_data
class Entry:
    path: Place
    kind: Kind
    title: str
    detail: str = ""
    children: tuple["Entry", ...] = ()

    @property
    def is_script(self) -> bool:
        return self.kind is kinds.EFFECTS["script"]


def walk(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        yield from walk(entry.children)


def plain(value: object) -> str:
    """Gives a stored name as one short line, without the game's colour codes."""
    return _without_codes(as_text(value)[:300])


@lru_cache(maxsize=1024)
def _without_codes(text: str) -> str:
    return names.one_line("".join(run.text for run in Reading(text, "plain").runs))


def name_at(subject: Subject, *path: profile.Key) -> str:
    return plain(profile.get(subject.shown, *path, "name")) or "Unnamed"


def _item(subject: Subject, path: Place, kind: Kind, detail: str = "") -> Entry:
    return Entry(path, kind, name_at(subject, *path), detail, _effects(subject, path))


def _effects(subject: Subject, owner: Place) -> tuple[Entry, ...]:
    found = []
    for key, effect in subject.record((*owner, "effects")).items():
        if profile.is_table(effect):
            record, path = profile.fields(effect), (*owner, "effects", key)
            kind = kinds.EFFECTS.get(key if isinstance(key, str) else as_text(record.get("type")), kinds.UNKNOWN)
            if kind is kinds.UNKNOWN and "code" in record:
                kind = kinds.EFFECTS["script"]
            named = next((plain(record[each]) for each in _NAMING_KEYS if as_text(record.get(each))), "")
            named = named or plain(profile.stored(effect, "item", "name"))
            title = f"{kind.title}: {named}" if named else kind.title
            found.append(Entry(path, kind, title, "", _parts(subject, path)))
    return tuple(found)


def _parts(subject: Subject, path: Place) -> tuple[Entry, ...]:
    """Lists the pages and whole items that a book, a recipe or an effect holds."""
    record = subject.record(path)
    pages = sorted(key for key in profile.fields(record.get("pages")) if isinstance(key, int))
    found = [Entry((*path, "pages", page), kinds.PAGE, f"Page {page}") for page in pages]
    for key, detail in (("item", "item"), ("requiredTool", "tool")):
        if profile.is_table(record.get(key)):
            found.append(_item(subject, (*path, key), kinds.ITEM_COPY, detail))
    for place, reagent in profile.entries(subject.shown, *path, "reagents").items():
        found.append(_item(subject, (*path, "reagents", place), kinds.REAGENT, f"×{as_text(reagent.get('count', 1))}"))
    return tuple(found)


def _traits(subject: Subject) -> Iterator[Entry]:
    used = profile.used_traits(subject.shown)
    for slot in profile.entries(subject.shown, "traits"):
        yield _item(subject, ("traits", slot), kinds.TRAIT, "" if slot in used else "empty")


def _under_headers(subject: Subject, part: str, make: Callable[[int], Entry]) -> list[Entry]:
    found: list[Entry] = []
    for place, record in profile.entries(subject.shown, part).items():
        if record.get("type") == "header":
            found.append(Entry((part, place), kinds.HEADER, name_at(subject, part, place)))
        elif found and found[-1].kind is kinds.HEADER:
            found[-1] = replace(found[-1], children=(*found[-1].children, make(place)))
        else:
            found.append(make(place))
    return found


def _skills(subject: Subject) -> list[Entry]:
    def skill(place: int) -> Entry:
        return Entry(("skills", place), kinds.SKILL, name_at(subject, "skills", place), f"{subject.bonuses[place]:+}")

    return _under_headers(subject, "skills", skill)


def _bars(subject: Subject) -> Iterator[Entry]:
    yield Entry((), kinds.BARS, kinds.BARS.title)
    for key, kind in (("charges", kinds.CHARGES), ("morale", kinds.PROGRESS)):
        is_on = profile.get(subject.shown, key, "enable")
        if is_on or (key, "enable") not in subject.ruled:
            yield Entry((key,), kind, name_at(subject, key) if is_on else kind.title, "" if is_on else "off")


def _inventory(subject: Subject) -> Iterator[Entry]:
    items = profile.entries(subject.shown, "inventory")
    for slot, item in items.items():
        count = profile.as_number(item.get("stackCount"))
        yield _item(subject, ("inventory", slot), kinds.ITEM, f"×{count}" if count > 1 else "")
    yield Entry((), kinds.BAG, "The bag", f"{len(items)}/{profile.BAG_SLOTS}")


def _books(subject: Subject) -> Iterator[Entry]:
    seen: set[object] = set()
    for item in _inventory(subject):
        if (guid := profile.text(subject.shown, *item.path, "guid") or item.path) not in seen:
            seen.add(guid)
            for entry in walk(item.children):
                if entry.kind is kinds.BOOK:
                    yield replace(entry, title=plain(subject.record(entry.path).get("title")) or "Untitled")


def _currencies(subject: Subject) -> Iterator[Entry]:
    for place, currency in profile.entries(subject.shown, "currency").items():
        kind = kinds.COINS if place == 1 else kinds.CURRENCY
        yield Entry(("currency", place), kind, name_at(subject, "currency", place), as_text(currency.get("value")))


def _recipes(subject: Subject) -> list[Entry]:
    def recipe(place: int) -> Entry:
        path = ("recipes", place)
        return Entry(path, kinds.RECIPE, name_at(subject, *path, "item"), "", _parts(subject, path))

    return _under_headers(subject, "recipes", recipe)


def _shop(subject: Subject) -> Iterator[Entry]:
    yield Entry((), kinds.SHOP, plain(subject.own.get("shopName")) or "The shop")
    for place, item in profile.entries(subject.shown, "shop").items():
        yield _item(subject, ("shop", place), kinds.FOR_SALE, as_text(item.get("price")))


SECTIONS: dict[str, Callable[[Subject], Iterable[Entry]]] = {
    "Traits": _traits,
    "Skills": _skills,
    "Bars": _bars,
    "Inventory": _inventory,
    "Books": _books,
    "Currencies": _currencies,
    "Pet": lambda subject: [Entry(("pet",), kinds.PET, name_at(subject, "pet"))],
    "Level": lambda subject: [Entry((), kinds.LEVEL, kinds.LEVEL.title)],
    "Recipes": _recipes,
    "Shop": _shop,
}


def _words(subject: Subject, entry: Entry) -> str:
    found = [entry.title, entry.kind.title]
    for each in entry.kind.fields:
        value = each.value(subject.shown, entry.path)
        if each.control in _SEARCHED:
            found.append(as_text(value).rpartition("/")[2] if each.control == "icon" else as_text(value))
        elif each.control == "choice":
            found += [title for key, title in each.titles(subject).items() if str(key) == as_text(value)]
        elif each.control == "copy":
            found.append(as_text(profile.stored(value, "name")))
        elif each.control in ("set", "names", "conditions"):
            found += map(str, profile.fields(value))
    return "\n".join(found).casefold()


def search(subject: Subject, words: str, keep: Entry | None = None) -> list[Entry]:
    """Finds the entries that hold every word, with each one's section as its detail. `keep` is listed regardless."""
    wanted, found = words.casefold().split(), {}
    for section, entries in SECTIONS.items():
        for top in entries(subject):
            for entry in walk([top]):
                text, key = _words(subject, entry), (entry.path, entry.kind)
                if all(word in text for word in wanted) or (keep and key == (keep.path, keep.kind)):
                    title = entry.title if entry is top else f"{entry.title}, in {top.title}"
                    found[key] = Entry(entry.path, entry.kind, title, section)
    return list(found.values())


def first_difference(one: object, other: object) -> Place:
    ours, theirs = profile.fields(one), profile.fields(other)
    key = next((key for key in ours | theirs if ours.get(key) != theirs.get(key)), None)
    return () if key is None else (key, *first_difference(ours.get(key), theirs.get(key)))


def holder_of(subject: Subject, path: Place, section: str) -> tuple[str, Entry] | None:
    """Finds the innermost entry that a value belongs to, and its section. Of two sections, `section` wins."""
    found = [
        (name, entry)
        for name in (section, *SECTIONS)
        for entry in walk(SECTIONS[name](subject))
        if path[: len(entry.path)] == entry.path and (entry.path or any(path[:1] == f.path for f in entry.kind.fields))
    ]
    return max(found, key=lambda each: len(each[1].path), default=None)
