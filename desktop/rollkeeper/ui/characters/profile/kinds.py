"""Every kind of entry in a profile, with its fields and DiceMaster's limits on them."""

from collections.abc import Callable
from dataclasses import replace

from rollkeeper.core.model.markup import DESCRIPTION_LETTERS
from rollkeeper.core.model.profile import NO_ICON, as_number, as_text
from rollkeeper.ui.characters.profile import choices
from rollkeeper.ui.characters.profile.fields import Field, Kind, Record

_MOST_RANK, _MOST_MONEY = 9999, 9_999_999


def _up_to(key: str, least: int = 0) -> Callable[[Record], tuple[int, int]]:
    return lambda record: (least, max(least, int(as_number(record.get(key)))))


def _rank_limits(skill: Record) -> tuple[int, int]:
    cap = abs(int(as_number(skill.get("maxRank")))) or _MOST_RANK
    return -cap, cap


def _charge_limits(bar: Record) -> tuple[int, int]:
    return 1, 8 if as_text(bar.get("symbol")).startswith("charge-") else 100


def _flag(key: str, title: str, tip: str = "", *, default: bool = False) -> Field:
    return Field(key, title, "flag", default, width=3, tip=tip)


def _has(key: str) -> Callable[[Record], object]:
    return lambda record: record.get(key)


_NAME = Field("name", "Name", default="", width=3, letters=200)
_ICON = Field("icon", "Icon", "icon", NO_ICON, width=3)
_AUTHOR = Field("author", "Author", tip="In the game, only the character of this name can edit it.")
_DELAY = Field("delay", "Delay in seconds", "number", 0, width=3, limits=(0, 999))
_YARDS = Field("range", "Range in yards", "number", 0, width=3, limits=(0, 99))
_ON_TARGET = _flag("target", "Play it on the target")
_SKILL_NAME = Field("skill", "Skill", "choice", choices=choices.skill_names, unset=("None", None))
_ARMOUR = Field("armor", "Armour", "number", limits=(0, 1000))
_HEALTH = (
    Field("healthMax", "Most health", "number", limits=(1, 1000)),
    Field("health", "Health", "number", limits=_up_to("healthMax")),
    _ARMOUR,
)
_REQUIRED_SKILL = (
    Field("requiredSkill", "Requires the skill", "copy", source="skills", width=3, unset=("None", None)),
    Field("requiredSkill.rank", "At rank", "number", width=3, when=_has("requiredSkill")),
)

TRAIT = Kind(
    "Trait",
    "star_four_points",
    (
        replace(_NAME, letters=40),
        _ICON,
        Field("usage", "Use or cost", "choice", width=3, choices=choices.usages),
        Field("range", "Range", "choice", width=3, choices=choices.RANGES),
        Field("castTime", "Cast time", "choice", width=3, choices=choices.CAST_TIMES),
        Field("cooldown", "Cooldown", "choice", width=3, choices=choices.COOLDOWNS),
        Field("desc", "Description", "text", width=6, letters=DESCRIPTION_LETTERS, markup="trait", height=10),
    ),
)
HEADER = Kind(
    "Header", "format_header_pound", (replace(_NAME, letters=150, width=6),), "It heads the entries below it."
)
_SKILL_FIELDS = (
    _NAME,
    _ICON,
    Field("rank", "Rank", "number", 0, limits=_rank_limits),
    Field(
        "maxRank",
        "Cap",
        "number",
        0,
        unset=("No cap", 0),
        limits=(1, _MOST_RANK),
        tip="It caps the rank, not the bonus.",
    ),
    _AUTHOR,
    Field("desc", "Description", "text", "", width=6, letters=200, height=3),
    _flag("showOnMenu", "Show on the dice button", default=True),
    _flag("canEdit", "Others may edit it"),
)
SKILL = Kind(
    "Skill",
    "school",
    (*_SKILL_FIELDS, Field("skillModifiers", "Adds the whole bonus of", "modifiers", [], width=6)),
)

BARS = Kind(
    "Health and power",
    "heart",
    (
        *_HEALTH,
        Field("manaType", "Kind of power", "choice", choices=choices.POWERS),
        Field("manaMax", "Most power", "number", limits=(1, 1000), when=lambda own: own.get("manaType") != "None"),
        Field("mana", "Power", "number", limits=_up_to("manaMax"), when=lambda own: own.get("manaType") != "None"),
        Field("dice", "Dice box", letters=8, tip="What the dice button rolls, such as 1D20+2."),
    ),
)
_BAR_LOOK = (Field("color", "Colour", "colour", width=3), Field("tooltip", "Description", "text", width=6))
CHARGES = Kind(
    "Resource bar",
    "circle_multiple",
    (
        _flag("enable", "Show this bar"),
        _flag("flash", "Flash when it is full"),
        Field("name", "Name", width=6, tip="It may be written as Plural/Singular."),
        Field("max", "Most", "number", width=3, limits=_charge_limits),
        Field("count", "Now", "number", width=3, limits=_up_to("max")),
        Field("symbol", "Skin", "choice", width=3, choices=choices.CHARGE_SKINS),
        *_BAR_LOOK,
    ),
    "Traits can cost this resource while the bar is shown.",
)
PROGRESS = Kind(
    "Progress bar",
    "progress_star",
    (
        replace(_flag("enable", "Show this bar"), width=6),
        Field("name", "Name", width=6),
        Field("count", "Start at", "number", limits=(0, 100)),
        Field("step", "Step", "number", limits=(1, 100)),
        Field("scale", "Size in percent", "percent", limits=(25, 1000)),
        Field("symbol", "Skin", "choice", width=3, choices=choices.PROGRESS_SKINS),
        *_BAR_LOOK,
    ),
    "The group sees this bar only while you lead it.",
)
PET = Kind(
    "Pet",
    "paw",
    (
        replace(_flag("enable", "Has a pet"), width=6),
        replace(_NAME, letters=30),
        Field("type", "Kind", width=3, letters=30),
        *_HEALTH,
        replace(_ICON, width=2),
        Field("model", "Model's display id", "number", limits=(0, _MOST_MONEY)),
        Field("scale", "Size in percent", "percent", limits=(0, 100)),
    ),
)
LEVEL = Kind(
    "Level and alignment",
    "scale_balance",
    (
        Field("level", "Level", "number", limits=(1, 9999)),
        Field("experience", "Experience", "number", limits=(0, 99)),
        Field("alignment", "Alignment", "choice", choices=choices.ALIGNMENTS),
    ),
    "In the game, only the group's leader grants these levels. Each 100 experience make one.",
)
_AMOUNT_HELD = Field("value", "Amount held", "number", 0, width=3, limits=(0, _MOST_MONEY))
COINS = Kind("Currency", "circle_multiple", (_AMOUNT_HELD,), "Every character has this currency.")
CURRENCY = Kind(
    "Currency",
    "circle_multiple",
    (_NAME, _ICON, _AMOUNT_HELD, replace(_AUTHOR, width=3), Field("description", "Description", "text", "", 6, 250)),
)

_ITEM_WORDS = (
    _NAME,
    _ICON,
    Field("whiteText1", "Left line", default="", letters=200),
    Field("whiteText2", "Right line", default="", letters=200),
    Field("quality", "Quality", "choice", 1, choices=choices.QUALITIES),
    Field("useText", "Use text", "text", "", 3, 200, "item", 3.2),
    Field("flavorText", "Flavour text", "text", "", 3, 200, "item", 3.2),
)
_STACK_COUNT = Field("stackCount", "In this stack", "number", 1, limits=_up_to("stackSize", 1))
_ITEM_RULES = (
    Field("stackSize", "Stacks up to", "choice", 1, choices=choices.STACK_SIZES),
    Field("cooldown", "Cooldown", "choice", 1, choices=choices.ITEM_COOLDOWNS),
    Field("itemBind", "Binding", "choice", 0, width=3, choices=choices.BINDINGS),
    replace(_AUTHOR, width=3),
    _flag("consumeable", "Used up on use"),
    _flag("copyable", "Others may copy it"),
    _flag("requiresDMApproval", "Needs the DM's approval"),
    _flag("canDisenchant", "Can be disenchanted"),
    Field("properties", "Counts as", "set", [], width=6, choices=choices.PROPERTIES),
    *_REQUIRED_SKILL,
)
ITEM = Kind("Item", "cube_outline", (*_ITEM_WORDS, _STACK_COUNT, *_ITEM_RULES))
ITEM_COPY = replace(ITEM, about="This is a copy. Changing it leaves the item in the bag as it is.")
REAGENT = Kind("Reagent", "flask_outline", (Field("count", "Number needed", "number", 1, limits=(1, 999)),))
BAG = Kind("Bag", "bag_personal", (Field("inventoryIcon", "The bag's icon", "icon", width=6),))
SHOP = Kind(
    "Shop",
    "store",
    (
        Field("shopName", "Shop's name", width=3, letters=50, unset=("", False)),
        Field("shopIcon", "Icon", "icon", width=3),
        Field("shopModel", "Model's display id", "number", width=3, limits=(1, _MOST_MONEY), unset=("None", False)),
        _flag("hideShop", "Hide the shop"),
    ),
)
FOR_SALE = Kind(
    "Item for sale",
    "tag_outline",
    (
        Field("price", "Price", "number", 1, limits=(0, _MOST_MONEY)),
        Field("currency", "Currency", "copy", source="currency", width=4),
        replace(_STACK_COUNT, title="Sold in lots of"),
        Field("numAvailable", "In stock", "number", False, unset=("No limit", False)),
        Field("requiredLevel", "Least level", "number", limits=(1, 9999), unset=("Any", None)),
        *_ITEM_WORDS,
        Field("requiredRank", "Only for these guild ranks", "names", [], width=6, tip="Put commas between them."),
        Field("requiredClass", "Only for these classes", "set", [], width=6, choices=choices.CLASSES),
        *_ITEM_RULES,
    ),
    ITEM_COPY.about,
)
RECIPE = Kind(
    "Recipe",
    "anvil",
    (
        Field("item", "Makes", "copy", source="inventory", width=6),
        Field("yieldMin", "At least", "number", 1, limits=_up_to("yieldMax", 1)),
        Field("yieldMax", "At most", "number", 1, limits=(1, 999)),
        Field("cooldown", "Cooldown", "choice", 0, choices=choices.ITEM_COOLDOWNS),
        Field("description", "Description", "text", "", 6, 5000),
        Field("requiredTool", "Requires the tool", "copy", source="inventory", width=6, unset=("None", None)),
        *_REQUIRED_SKILL,
        Field("skill", "Trains the skill", "copy", source="skills", width=3, unset=("None", None)),
        Field("skill.amount", "Ranks gained", "number", width=3, when=_has("skill")),
    ),
)
BOOK = Kind(
    "Book",
    "book_open_variant",
    (
        Field("title", "Title", default="New book", width=4),
        _AUTHOR,
        Field("material", "Material", "choice", "Book", width=3, choices=choices.MATERIALS),
        Field("font", "Font", "choice", "Frizqt", width=3, choices=choices.FONTS),
        Field("fontSize.p", "Text size", "number", 13, limits=(1, 99)),
        Field("fontSize.h1", "Large headings", "number", 18, limits=(1, 99)),
        Field("fontSize.h2", "Small headings", "number", 16, limits=(1, 99)),
    ),
)
PAGE = Kind("Page", "text_box_outline", (Field("", "Text", "text", "", 6, 2400, "book", 17),))

_ITEM_AND_AMOUNT = (
    Field("item", "Item", "copy", source="inventory", width=6),
    Field("amount", "Amount", "number", 1, limits=(1, 999)),
    _DELAY,
)
_SECRETS = tuple(
    each
    for number in "123"
    for each in (
        Field(f"desc{number}", f"Secret {number}", "text", "", 6, 2000, height=2.2),
        Field(f"conditions{number}", f"Secret {number} is revealed when", "conditions", [], width=6),
    )
)
EFFECTS = {
    "buff": Kind(
        "Apply a buff",
        "arrow_up_bold_circle_outline",
        (
            replace(_NAME, default="New buff"),
            _ICON,
            Field("desc", "Description", "text", "", 6, 5000, "trait"),
            replace(_SKILL_NAME, width=3),
            Field("skillRank", "Bonus to it", "number", 0, width=3, limits=(-99, 999)),
            _flag("target", "Always cast on self", default=True),
            _flag("cancelable", "No time limit", default=True),
            _flag("stackable", "It stacks"),
            _flag("aoe", "Cast on everyone in range"),
            Field(
                "duration",
                "Lasts",
                "choice",
                0,
                3,
                choices=choices.DURATIONS,
                when=lambda buff: not buff.get("cancelable"),
            ),
            replace(_YARDS, when=_has("aoe")),
        ),
    ),
    "removebuff": Kind(
        "Remove a buff",
        "arrow_down_bold_circle_outline",
        (replace(_NAME, title="Buff's name"), Field("count", "Stacks", "number", 1, limits=(1, 999))),
        "DiceMaster removes one stack, whatever the number.",
    ),
    "setdice": Kind(
        "Roll dice",
        "dice_d20",
        (Field("value", "Dice", default="D20", width=3), replace(_SKILL_NAME, width=3)),
        "DiceMaster adds the skill's rank and buffs, but not its modifiers.",
    ),
    "sound": Kind(
        "Play a sound",
        "volume_high",
        (
            Field("soundID", "Sound's id", "number", 0, limits=(0, _MOST_MONEY)),
            Field("soundPath", "Label", default="", width=4),
            _YARDS,
            _DELAY,
        ),
    ),
    "effect": Kind(
        "Play a visual",
        "creation",
        (
            Field("effectID", "Visual's id", "number", 0, limits=(0, _MOST_MONEY)),
            Field("effectName", "Label", default="", width=4),
            _DELAY,
            _ON_TARGET,
        ),
    ),
    "script": Kind("Script", "code_braces", (Field("code", "Lua code", "script", "", 6, 5000, height=12), _DELAY)),
    "secret": Kind("Secrets", "eye_off_outline", _SECRETS),
    "message": Kind(
        "Send a message",
        "message_text_outline",
        (
            Field("message", "Message", "text", "", 6, 5000),
            Field("channel", "Channel", "choice", "SAY", choices=choices.CHANNELS),
            _DELAY,
        ),
        "In the message, %l becomes the item's link.",
    ),
    "health": Kind(
        "Change health or power",
        "heart_plus",
        (
            *(Field(key, key.title(), "number", 0, limits=(-1000, 1000)) for key in ("health", "armour", "mana")),
            _DELAY,
        ),
    ),
    "screeneffect": Kind(
        "Screen effect",
        "monitor_shimmer",
        (
            Field("texture", "Texture", "choice", "Arcane Missiles", width=3, choices=choices.TEXTURES),
            _DELAY,
            _ON_TARGET,
        ),
    ),
    "produce": Kind("Produce an item", "package_up", _ITEM_AND_AMOUNT),
    "consume": Kind("Consume an item", "package_down", _ITEM_AND_AMOUNT),
    "currency": Kind("Give currency", "hand_coin", (Field("count", "Amount", "number", 1, limits=(-99, 999)),)),
    "skill": Kind("Teach a skill", "school", (*_SKILL_FIELDS, Field("skillType", "Under the header", width=6))),
    "book": BOOK,
    "recipe": replace(RECIPE, title="Teach a recipe"),
}
TRAIT_EFFECTS = ("buff", "removebuff", "setdice", "sound", "effect", "script", "secret")
ITEM_EFFECTS = tuple(key for key in EFFECTS if key != "secret")
UNKNOWN = Kind("Unknown effect", "help_circle_outline", (), "Rollkeeper has no form for this, and keeps it as it is.")
