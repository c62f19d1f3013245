"""The pages of the builder: the seven steps of creation, then what changes in play."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.character import Problem
from rollkeeper.core.model.markup import room_beside
from rollkeeper.systems.jorunis import character as file
from rollkeeper.systems.jorunis import creation, gear, growth, tables
from rollkeeper.systems.jorunis.character import JorunisCharacter, Skill
from rollkeeper.systems.jorunis.export import export_sheet
from rollkeeper.systems.jorunis.views import listing, stat_rolls
from rollkeeper.systems.jorunis.views.body import BodyDiagram
from rollkeeper.systems.jorunis.views.draft import Bound, Draft
from rollkeeper.systems.jorunis.views.listing import Column, Listing
from rollkeeper.widgets import theme
from rollkeeper.widgets.cards import IconCard
from rollkeeper.widgets.controls import button, check_item, menu_button, number_field
from rollkeeper.widgets.forms import named_row
from rollkeeper.widgets.layouts import STRETCH, Flow, Item, column, heading_row, row, titled
from rollkeeper.widgets.text import Label, set_tip
from rollkeeper.widgets.writing.editor import MarkupEditor

_RACES = {
    "human": ("account", "Size bonus 0."),
    "boccord": ("arm_flex", "Size bonus +1."),
    "muadra": ("lightning_bolt", "Size bonus −1. Weaves dyshas."),
}
_DAMAGE_KEY = "B blunt, E edge, P point, F fire, S squeeze, T teeth or tear. The first weapon is the one in hand."
_NAME = listing.text("Skill", "name")
_STAT = listing.choice("Stat", "stat", tables.STATS.all, 6.6, "–")
_TYPE = listing.choice("Type", "type", file.TYPES.all, 6)


def _level(bound: Bound, name: str, item: tuple[str, int]) -> QWidget:
    made = bound.label(lambda own: own.level_of(own.skills[item[1]]), "title")
    made.setIndent(theme.em(0.3))
    return made


_LEVEL = Column("Level", _level, 2.4)


def _skills(bound: Bound, columns: Sequence[Column], shows: Callable[[Skill], object] = bool) -> Listing:
    return Listing(bound, "skills", "skill", columns, shows)


def _adds(text: str, to: Listing, **values: object) -> QPushButton:
    return button(text, partial(to.add, **values), "plus")


def _origins(bound: Bound) -> list[Item]:
    draft, cards = bound.draft, list[QWidget]()

    def show_race(race: str, card: IconCard) -> None:
        card.setChecked(draft.own.race == race)

    for race, (glyph, about) in _RACES.items():
        card = IconCard(race.title(), glyph, about)
        card.clicked.connect(partial(draft.put, {("race",): race}, ""))
        cards.append(bound.watch(card, partial(show_race, race)))
    history = MarkupEditor("History", height=3.6, exported=True)
    history.edited.connect(lambda text: draft.put({("history",): text}, "history"))

    def show_history(editor: MarkupEditor) -> None:
        origins = export_sheet(draft.own).slots[0]
        editor.show_text(draft.own.history, title=origins.name, limit=room_beside(origins.rule))

    bound.watch(history, show_history)
    pair = (
        *(listing.text("Virtue", "first"), listing.number("Points", "first_points")),
        *(listing.text("Opposite", "second"), listing.number("Its points", "second_points", 3.6)),
    )
    virtues = Listing(bound, "virtues", "pair", pair)
    split = bound.choice("Points to split", ("virtue_points",), ("6", "10"), read=int)
    return [
        Flow(theme.em(11), items=cards),
        row(*(titled(key.title(), bound.text(key.title(), (key,))) for key in ("culture", "religion"))),
        titled("History", history),
        heading_row("OPPOSED VIRTUES", Label("Each pair splits", "small"), split, _adds("Add a pair", virtues)),
        virtues,
        bound.flag("An NPC, whom the creation rules do not bind", ("npc",)),
    ]


def _figures(bound: Bound) -> list[Item]:
    typed = [bound.optional("Dodge", ("dodge",)), bound.optional("Initiative", ("initiative",), -gear.LARGEST)]
    typed += [bound.number(key.title(), (key,), 9999) for key in ("weight", "encumbrance", "lift")]
    automatic = _skills(bound, (_NAME, _STAT, _TYPE, _LEVEL), lambda s: s.origin == file.AUTOMATIC)
    given = (_NAME, _TYPE, listing.number("Granted", "level", 3.4), _LEVEL)
    granted = _skills(bound, given, lambda skill: skill.origin == file.GRANTED)
    language = _adds("Add a language", granted, type=file.CERTIFICATE, group="Languages", level=1)
    return [
        named_row(*typed),
        heading_row("AUTOMATIC SKILLS: STAT × 3", _adds("Add an automatic skill", automatic, origin=file.AUTOMATIC)),
        automatic,
        heading_row("GRANTED", _adds("Add a granted skill", granted), language),
        granted,
    ]


def _occupation(bound: Bound) -> list[Item]:
    columns = (_NAME, _STAT, _TYPE, listing.number("Listed", "level"), _LEVEL)
    skills = _skills(bound, columns, lambda skill: skill.origin == file.OCCUPATION)
    name, cost = bound.text("Occupation", ("occupation",), "None"), bound.number("Cost", ("occupation_cost",))
    return [
        row((titled("Occupation", name), 1), titled("Cost", cost)),
        heading_row(
            "ITS SKILLS: LISTED LEVEL + STAT", _adds("Add an occupation skill", skills, origin=file.OCCUPATION)
        ),
        skills,
    ]


def _add_movement(draft: Draft) -> None:
    """Adds the movement skills. One that is on the sheet already joins the pool as it is."""
    skills = list(draft.own.skills)
    for name in creation.MOVEMENT_SKILLS:
        if (old := draft.own.skill_named(name)) is None:
            skills.append(Skill(name=name, origin=file.BOUGHT, pool=file.MOVEMENT))
        else:
            skills[skills.index(old)] = old.model_copy(update={"pool": file.MOVEMENT})
    draft.put({("skills",): [skill.model_dump() for skill in skills]})


def _pools(bound: Bound) -> list[Item]:
    columns = (_NAME, listing.choice("Pool", "pool", file.POOLS.all, 10, "None"), listing.number("Points", "points"))
    skills = _skills(bound, (*columns, _LEVEL), lambda s: not creation.is_new(s) or s.points)
    adding = [
        button(pool, partial(_add_movement, bound.draft), "plus")
        if pool == file.MOVEMENT
        else _adds(pool, skills, origin=file.BOUGHT, pool=pool, group=tables.SKILL_GROUPS.find(pool) or "")
        for pool in file.POOLS.all
    ]
    factor = bound.choice("Moon points for each of Colour", ("moon_factor",), ("5", "10"), read=int)
    return [Flow(gap=4, items=adding), row(Label("Moon skills get Colour ×", "small"), factor, STRETCH), skills]


def _free(bound: Bound) -> list[Item]:
    free = listing.number("Free", "free")
    new = _skills(bound, (_NAME, _STAT, _TYPE, free, _LEVEL), creation.is_new)
    had = _skills(
        bound,
        (_NAME, free, _LEVEL),
        lambda skill: (creation.takes_free_points(skill) or skill.free) and not creation.is_new(skill),
    )
    weapon = _adds("New weapon skill", new, origin=file.NEW_WEAPON, type="combat", group="Combat")
    return [
        heading_row("NEW SKILLS", _adds("New skill", new, origin=file.NEW), weapon),
        new,
        heading_row("RAISE THE SKILLS OF STEPS 4 AND 5"),
        had,
    ]


def _covers(bound: Bound, name: str, item: tuple[str, int]) -> QWidget:
    draft = bound.draft

    def toggle(places: Sequence[str]) -> None:
        had = set(draft.own.armour[item[1]].locations)
        draft.put({(*item, "covers"): gear.gathered(had - set(places) if had >= set(places) else had | set(places))})

    def fill(menu: QMenu) -> None:
        had = set(draft.own.armour[item[1]].locations)
        for zone, places in tables.ZONES.items():
            check_item(menu, f"All of the {zone}", partial(toggle, places), checked=had >= set(places))
            for place in places:
                check_item(menu, f"    {place}", partial(toggle, [place]), checked=place in had)

    def show(made: QPushButton) -> None:
        covered = gear.gathered(draft.own.armour[item[1]].locations)
        more = f" +{len(covered) - 1}" if len(covered) > 1 else ""
        made.setText(covered[0].title() + more if covered else "Choose…")
        set_tip(made, names.listing(covered, most=17))

    return bound.watch(menu_button("", fill, tip=name), show)


def _gear(bound: Bound) -> list[Item]:
    def values(kinds: Sequence[str]) -> list[Column]:
        return [listing.optional(kind[0].upper(), "values", kind, width=2.2) for kind in kinds]

    name, skill = listing.text("Name", "name"), listing.text("Skill", "skill", hint="Same")
    kind = listing.choice("Kind", "kind", (gear.MELEE, gear.MISSILE, gear.UNARMED), 5.2)
    reach = listing.choice("Range", "range", gear.RANGES.all, 3, "–")
    columns = (name, kind, skill, *values(tables.WEAPON_CLASSES), listing.number("Quality", "quality"), reach)
    weapons = Listing(bound, "weapons", "weapon", columns, lambda weapon: weapon.kind != gear.DYSHA)
    woven = (name, skill, *values(tables.CLASSES.all[:4]), listing.text("Or an effect", "effect"))
    dyshas = Listing(bound, "weapons", "dysha", woven, lambda weapon: weapon.kind == gear.DYSHA)
    worn = (listing.text("Material", "name"), Column("Covers", _covers, 7), *values(tables.CLASSES.all))
    armour = Listing(bound, "armour", "layer", worn)
    return [
        heading_row("WEAPONS", _adds("Add a weapon", weapons), _adds("Add a dysha", dyshas, kind=gear.DYSHA)),
        weapons,
        dyshas,
        heading_row("ARMOUR", _adds("Add a layer", armour, covers=["body"])),
        armour,
        Label(_DAMAGE_KEY, "small", wrap=True),
        titled("Other equipment and funds", bound.text("Other equipment and funds", ("equipment",))),
    ]


def _raise(bound: Bound, name: str, item: tuple[str, int]) -> QWidget:
    made = button("", partial(bound.draft.change, partial(growth.raised, index=item[1])), "arrow_up_bold", tip=name)
    return bound.watch(made, lambda each: each.setText(f"{bound.draft.own.skills[item[1]].raises}/2"))


def _experience(bound: Bound) -> list[Item]:
    draft, award = bound.draft, number_field("XP to award", 1, gear.LARGEST, 1)
    done = "Each skill may rise twice again."
    give = button("Award XP", lambda: draft.change(partial(growth.awarded, xp=award.value()), done), "star", "primary")
    figures = (listing.number("Max", "maximum"), listing.number("Factor", "raise_by"), listing.number("XP", "xp_cost"))
    group = listing.choice("Group", "group", tables.SKILL_GROUPS.all, 6.4, "–")
    skills = _skills(bound, (_NAME, group, *figures, _LEVEL, Column("Raise", _raise, 3.9)))
    learn = _adds("Learn a skill", skills)
    set_tip(learn, "It needs good cause and teaching. Set its level under Figures.")
    return [row(Label("XP in hand", "dim"), bound.number("XP", ("xp",)), STRETCH, award, give, learn), skills]


def _wounds(bound: Bound) -> list[Item]:
    draft, body = bound.draft, BodyDiagram()
    columns = (
        listing.choice("Location", "location", tables.LOCATIONS.all, 0),
        listing.choice("Side", "side", tables.SIDES.all, 4, "–"),
        *(listing.number("IP", "ip", 2.4), listing.optional("Rate", "rate"), listing.optional("Daily", "points")),
        listing.flag("Serious", "serious"),
    )
    wounds = Listing(bound, "wounds", "wound", columns)
    body.picked.connect(lambda location, side: wounds.add(location=location, side=side, ip=1))
    bound.watch(body, lambda diagram: diagram.show_wounds(draft.own.wounds))
    flesh = partial(draft.change, growth.after_flesh_wound, "The serious wounds were only flesh wounds.")
    buttons = [
        _adds("Add a wound", wounds, ip=1),
        button("Rest a day", partial(draft.change, growth.after_a_day, "A day has passed."), "sleep"),
        button("Flesh Wound, for 3 XP", flesh, "star_four_points", tip="Only once all fighting is over"),
    ]
    blood = row(Label("Blood lost", "dim"), bound.number("Blood lost", ("blood_lost",), 9999), STRETCH)
    return [row(body, (column(Flow(gap=4, items=buttons), blood, wounds, STRETCH), 1), spacing=10)]


@plain_data
class Step:
    title: str
    advice: str
    make: Callable[[Bound], list[Item]]
    places: tuple[str, ...] = ()  # These are where its problems lie. A skill's go by the skill's origin.
    origins: tuple[str, ...] = ()

    def has(self, own: JorunisCharacter, problem: Problem) -> bool:
        key, _, rest = problem.place.partition("[")
        if key == "skills" and rest:
            return own.skills[int(rest.rstrip("]")) - 1].origin in self.origins
        return key.partition(".")[0] in self.places


STEPS = (
    Step("Origins", "Choose a race, and say where they come from.", _origins, ("race", "virtues")),
    Step(
        "Stats",
        "For each group, assign four rolls of 3d6, then spread 1d6 more, to at most 18. Roll here, or type what "
        "you rolled in the game. The groups are not published: these are a guess, so change them to your sholari's.",
        stat_rolls.cards,
        ("stats", "stat_groups"),
    ),
    Step(
        "Figures",
        "The formulas for these figures and the lists of skills are not published, so type what your sholari gives.",
        _figures,
        ("dodge", "initiative", "weight", "skills"),
        (file.AUTOMATIC, file.GRANTED),
    ),
    Step(
        "Occupation",
        "It is optional, and costs at most your Education. Each point of its cost is 15 free points fewer.",
        _occupation,
        ("occupation_cost",),
        (file.OCCUPATION,),
    ),
    Step(
        "Pools",
        "A point buys a point of skill, and no skill starts above 70. Add a skill to a pool, or give a pool to "
        "one that you have.",
        _pools,
        ("pools",),
        (file.BOUGHT,),
    ),
    Step(
        "Free points",
        "A new skill costs 5 and starts at its stat × 2, or × 3 for a weapon. No skill starts above 70.",
        _free,
        ("free",),
        (file.NEW, file.NEW_WEAPON),
    ),
    Step("Equipment", "The sholari sets your funds, and has the values.", _gear, ("weapons", "armour")),
    Step(
        "Experience",
        "A deed earns 1 to 3 XP, with more for virtues, difficulty and success. After each award, a skill that was "
        "used or taught may rise twice by its raise factor, at its XP cost each time. Stats never rise.",
        _experience,
    ),
    Step(
        "Wounds",
        "Click the body to add one. Treatment gives a Healing Rate, and after a day of rest a roll sets the Healing "
        "Points that come off daily. Wounds go with the character into a battle.",
        _wounds,
        ("wounds",),
    ),
)
CREATION_STEPS = 7
