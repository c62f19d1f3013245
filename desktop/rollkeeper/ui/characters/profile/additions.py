"""What can be added to a profile from where the user stands."""

import uuid
from collections.abc import Iterator
from typing import Any

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model import profile
from rollkeeper.core.model.profile import Place, Profile, as_text
from rollkeeper.ui.characters.profile import edits, kinds
from rollkeeper.ui.characters.profile.fields import Kind, Subject
from rollkeeper.ui.characters.profile.outline import Entry, plain

_MOST_REAGENTS = 8


@plain_data
class Addition:
    title: str
    path: Place
    value: Any
    group: str = ""  # Additions of one group share a submenu.
    then: Place = ()  # It leads from the new entry to the part of it to show first.

    def made(self, own: Profile) -> Profile:
        if self.path[:-1] == ("inventory",):
            return profile.changed(own, self.path, self.value)
        return edits.in_every_stack(own, edits.inserted(own, self.path, self.value), self.path)


def _new_guid() -> str:
    """It has the shape of the add-on's own."""
    digits = uuid.uuid4().hex.upper()
    return f"{digits[:8]}_{digits[-8:]}"


def _unused_name(subject: Subject, part: str, name: str) -> str:
    taken = {as_text(entry.get("name")) for entry in profile.entries(subject.own, part).values()}
    return next(each for n in range(1, len(taken) + 2) if (each := f"{name} {n}" if n > 1 else name) not in taken)


def _new(subject: Subject, kind: Kind, part: str, **more: Any) -> Profile:
    name = _unused_name(subject, part, f"New {kind.title.lower()}")
    return kind.blank(name=name, author=subject.author, guid=_new_guid()) | more


def new_item(subject: Subject, **more: Any) -> Profile:
    return _new(subject, kinds.ITEM, "inventory", effects=[], lastCastTime=0, soulbound=False, **more)


def _book(subject: Subject) -> Profile:
    return kinds.BOOK.blank(type="book", author=subject.author, pages=[""])


def _recipe(kind: Kind, item: Profile) -> Profile:
    return kind.blank(type="recipe", item=item, reagents=[], lastCastTime=0)


def _named(subject: Subject, part: str) -> Iterator[tuple[str, Profile]]:
    for record in subject.by_guid(part).values():
        yield plain(record.get("name")) or "Unnamed", record


def _items(subject: Subject) -> list[tuple[str, Profile]]:
    return [*_named(subject, "inventory"), ("A new item", new_item(subject))]


def _header_above(subject: Subject, skill: Profile) -> str:
    header = "Miscellaneous"
    for entry in profile.entries(subject.own, "skills").values():
        if entry == skill:
            break
        if entry.get("type") == "header":
            header = as_text(entry.get("name"))
    return header


def _item_effects(subject: Subject, owner: Place) -> Iterator[Addition]:
    path = (*owner, "effects", edits.end_of(subject.own, (*owner, "effects")))
    for key in kinds.ITEM_EFFECTS:
        kind = kinds.EFFECTS[key]
        blank = kind.blank(type=key)
        if key in ("produce", "consume"):
            made = [(name, blank | {"item": item, "guid": item["guid"]}) for name, item in _items(subject)]
        elif key == "recipe":
            made = [(name, _recipe(kind, item)) for name, item in _items(subject)]
        elif key == "currency":
            made = [
                (name, blank | edits.currency_label(each) | {"author": each.get("author", subject.author)})
                for name, each in _named(subject, "currency")
            ]
        elif key == "skill":
            skills = [*_named(subject, "skills"), ("A new skill", _new(subject, kinds.SKILL, "skills"))]
            # Whoever learns it may lack its modifiers, and one that matches no skill breaks their sheet.
            taught = {"type": key, "skillModifiers": []}
            made = [(name, each | taught | {"skillType": _header_above(subject, each)}) for name, each in skills]
        else:
            yield Addition(kind.title, path, _book(subject) if key == "book" else blank)
            continue
        yield from (Addition(name, path, value, kind.title) for name, value in made)


def inside(subject: Subject, entry: Entry) -> tuple[str, list[Addition]]:
    """Gives what the entry, or the one that holds it, can be given, with a title for the button."""
    path, kind = entry.path, entry.kind
    if kind in (kinds.BOOK, kinds.PAGE):
        after = path[-1] if kind is kinds.PAGE else edits.end_of(subject.own, (*path, "pages")) - 1
        pages = path[:-1] if kind is kinds.PAGE else (*path, "pages")
        return "Add a page", [Addition("Add a page", (*pages, int(after) + 1), "")]
    if kind in (kinds.RECIPE, kinds.EFFECTS["recipe"], kinds.REAGENT):
        holder = path[:-1] if kind is kinds.REAGENT else (*path, "reagents")
        place = edits.end_of(subject.own, holder)
        items = _items(subject) if place <= _MOST_REAGENTS else []
        return "Add a reagent", [Addition(name, (*holder, place), item | {"count": 1}) for name, item in items]
    owner = path[:-2] if path[-2:-1] == ("effects",) else path
    if owner[:-1] == ("traits",):
        missing = (key for key in kinds.TRAIT_EFFECTS if key not in subject.record((*owner, "effects")))
        found = [
            Addition(kinds.EFFECTS[key].title, (*owner, "effects", key), kinds.EFFECTS[key].blank()) for key in missing
        ]
        return "Add an effect", found
    if owner != path or kind in (kinds.ITEM, kinds.ITEM_COPY, kinds.FOR_SALE):
        return "Add an effect", list(_item_effects(subject, owner))
    return "", []


def _free_slot(subject: Subject) -> Place | None:
    bag = subject.record(("inventory",))
    return next((("inventory", slot) for slot in range(1, profile.BAG_SLOTS + 1) if slot not in bag), None)


def _after(subject: Subject, part: str, entry: Entry | None) -> Place:
    if entry and entry.path[:1] == (part,):
        return part, int(entry.path[1]) + 1
    return part, edits.end_of(subject.own, (part,))


def in_section(subject: Subject, section: str, entry: Entry | None) -> dict[str, list[Addition]]:
    """Gives the section's buttons, each with what it offers. One that offers nothing has reached a limit."""
    slot = _free_slot(subject)

    def one(title: str, path: Place | None, value: Profile, then: Place = ()) -> dict[str, list[Addition]]:
        return {title: [Addition(title, path, value, then=then)] if path else []}

    def header(part: str) -> dict[str, list[Addition]]:
        made = {"type": "header", "name": _unused_name(subject, part, "New header"), "author": subject.author}
        return one("New header", _after(subject, part, None), made | {"expanded": True})

    match section:
        case "Skills":
            skill = _new(subject, kinds.SKILL, "skills", expanded=True)
            return one("New skill", _after(subject, "skills", entry), skill) | header("skills")
        case "Inventory":
            stacks = [
                Addition(name, slot, item | {"stackCount": 1}) for name, item in _named(subject, "inventory") if slot
            ]
            return one("New item", slot, new_item(subject)) | {"New stack of": stacks}
        case "Books":
            item = new_item(subject, name="New book", icon="Interface/Icons/inv_misc_book_09", useText="Use: Read.")
            return one("New book", slot, item | {"effects": [_book(subject)]}, ("effects", 1))
        case "Currencies":
            return one("New currency", _after(subject, "currency", None), _new(subject, kinds.CURRENCY, "currency"))
        case "Recipes":
            path = _after(subject, "recipes", entry)
            recipes = [Addition(name, path, _recipe(kinds.RECIPE, item)) for name, item in _items(subject)]
            return {"New recipe": recipes} | header("recipes")
        case "Shop":
            terms: Profile = {
                "price": 1,
                "stackCount": 1,
                "numAvailable": False,
                "requiredRank": [],
                "requiredClass": [],
            }
            terms["currency"] = edits.currency_label(profile.get(subject.own, "currency", 1))
            path = _after(subject, "shop", None)
            return {"Sell an item": [Addition(name, path, item | terms) for name, item in _items(subject)]}
    return {}
