"""What DiceMaster's own menus offer, as stored values with their titles."""

from collections.abc import Iterable, Iterator

from rollkeeper.core.common.names import counted
from rollkeeper.core.model import profile
from rollkeeper.ui.characters.profile.fields import Subject


def plain(values: Iterable[str]) -> dict[str, str]:
    return {value: value for value in values}


def time_text(seconds: int) -> str:
    units = ((604_800, "week"), (86_400, "day"), (3600, "hour"), (60, "minute"))
    size, unit = next((each for each in units if seconds and seconds % each[0] == 0), (1, "second"))
    return counted(seconds // size, unit)


def usages(subject: Subject) -> dict[str, str]:
    found = {f"USE{count}": counted(count, "use") for count in (1, 2, 3)} | {"PASSIVE": "Passive", "NONE": "No limit"}
    power = profile.text(subject.shown, "manaType").replace("None", "Mana").replace("RunicPower", "Runic Power")
    found |= {f"MANA{cost}": f"{cost} {power}" for cost in range(1, 11)}
    if profile.get(subject.shown, "charges", "enable"):
        plural, _, singular = profile.text(subject.shown, "charges", "name").partition("/")
        found |= {f"CHARGE{cost}": f"{cost} {singular if singular and cost == 1 else plural}" for cost in range(1, 11)}
    return found


def skill_names(subject: Subject) -> dict[str, str]:
    return {"": "None"} | plain(subject.skill_names)


def conditions(subject: Subject) -> Iterator[tuple[str, str]]:
    """Lists what can set a secret off, each with the submenu that it belongs in."""
    yield from (("", "I reach 0 health"), ("", "I heal myself or am healed"))
    for trait in profile.used_traits(subject.shown).values():
        yield "I use the trait", f"I use the trait {profile.as_text(trait.get('name'))}"
    for who in ("I roll", "the DM rolls", "anyone rolls"):
        for how in ("", " a critical success", " a critical failure"):
            yield from ((f"{who}{how} for", f"{who}{how} for {skill}") for skill in subject.skill_names)


RANGES = {"NONE": "None", "MELEE": "Melee", **{f"{yards}YD": f"{yards} yards" for yards in range(10, 101, 10)}}
RANGES["UNLIMITED"] = "Unlimited"
CAST_TIMES = {"NONE": "None", "INSTANT": "Instant", "CHANNELED": "Channeled"}
CAST_TIMES |= {f"TURN{turns}": counted(turns, "turn") for turns in range(1, 6)}
_FEW = range(1, 6)
COOLDOWNS = {"NONE": "None"} | {
    f"{count}{unit[0].upper()}": counted(count, unit)
    for unit, counts in (
        ("turn", range(1, 7)),
        ("second", (15, 20, 30)),
        ("minute", (*_FEW, 10, 15, 20, 30)),
        ("hour", _FEW),
        ("day", _FEW),
        ("week", (1,)),
    )
    for count in counts
}
_BUFF_SECONDS = (15, 30, 45, 60, 120, 300, 600, 900, 1800, 2700, 3600, 7200, 10_800)
DURATIONS = dict(
    enumerate(("Until cancelled", *map(time_text, _BUFF_SECONDS), *(counted(turns, "turn") for turns in range(1, 11))))
)
ITEM_COOLDOWNS = {
    seconds: time_text(seconds)
    for seconds in sorted((0, 1, 10, 20, 1200, 18_000, 21_600, 43_200, 86_400, *_BUFF_SECONDS))
}
QUALITIES = dict(enumerate(("Poor", "Common", "Uncommon", "Rare", "Epic", "Legendary", "Artifact", "Heirloom")))
QUALITY_COLOURS = dict(
    enumerate(("#9d9d9d", "#ffffff", "#1eff00", "#0070dd", "#a335ee", "#ff8000", "#e6cc80", "#00ccff"))
)
STACK_SIZES = {size: str(size) for size in (1, 5, 10, 20, 100, 200)}
BINDINGS = dict(enumerate(("Does not bind", "Binds when picked up", "Binds when equipped", "Binds when used")))
PROPERTIES = plain(("Meat", "Bread", "Fish", "Fruit", "Fungus", "Cheese", "Cosmetic", "Crafting Reagent"))
CHANNELS = {channel: channel.title() for channel in ("SAY", "YELL", "EMOTE", "GUILD", "PARTY", "RAID")}
POWERS = plain(("Mana", "Energy", "Focus", "Rage")) | {"RunicPower": "Runic Power", "None": "None"}
ALIGNMENTS = plain(
    f"{order} {morals}".replace("Neutral Neutral", "True Neutral")
    for morals in ("Good", "Neutral", "Evil")
    for order in ("Lawful", "Neutral", "Chaotic")
)
ALIGNMENTS = plain(("(None)", "(No Alignment)")) | ALIGNMENTS
SYMBOLS = {f"charge-{name}": name.title() for name in ("orb", "fire", "rune", "shadow", "soulshards", "hourglass")}
_SKINS = plain((
    "Air", "Ice", "Fire", "Rock", "Water", "Meat", "UndeadMeat", "WoWUI", "WoodPlank", "WoodWithMetal", "Darkmoon",
    "MoltenRock", "Alliance", "Horde", "Amber", "Druid", "FancyPanda", "Mechanical", "LightningCharges", "Map",
    "InquisitionTorment", "Bamboo", "Onyxia", "StoneDesign", "NaaruCharge", "ShadowPaladinBar", "Xavius",
    "BulletBar", "Azerite", "Chogall", "FuelGauge", "FelCorruption", "Murozond", "Pride", "Rhyolith",
    "KargathRoarCrowd", "Meditation", "Jaina", "NZoth", "sanctum-bar", "warden-bar", "RevendrethAnima",
    "BastionAnima", "MaldraxxusAnima", "ArdenwealdAnima", "archer-bar", "phoenix-bar", "mana-gems-bar",
    "holy-power-bar", "balance-bar", "druid-seed-bar",
))  # fmt: skip
CHARGE_SKINS = SYMBOLS | {skin: f"Bar: {skin}" for skin in _SKINS}
PROGRESS_SKINS = plain((
    "morale-bar", "Air", "Ice", "Fire", "Rock", "Water", "Meat", "UndeadMeat", "WoWUI", "WoodPlank",
    "WoodWithMetal", "Darkmoon", "MoltenRock", "Alliance", "Horde", "Amber", "Druid", "FancyPanda", "Mechanical",
    "Map", "InquisitionTorment", "Bamboo", "Onyxia", "StoneDesign", "NaaruCharge", "ShadowPaladinBar", "Xavius",
    "BulletBar", "Azerite", "Chogall", "FuelGauge", "FelCorruption", "Murozond", "Pride", "Rhyolith",
    "KargathRoarCrowd", "Meditation", "Jaina", "NZoth", "sanctum-bar", "warden-bar", "RevendrethAnima",
    "BastionAnima", "MaldraxxusAnima", "ArdenwealdAnima", "archer-bar", "phoenix-bar", "mana-gems-bar",
    "holy-power-bar", "balance-bar", "druid-seed-bar",
))  # fmt: skip
MATERIALS = plain((
    "Alliance", "Ardenweald", "Auction", "Bastion", "BloodElf", "Book", "Bronze", "Darkmoon", "Hand of Fate",
    "Horde", "Illidari", "KaelStaff", "Kyrian", "Legionfall", "Love is in the Air", "Maldraxxus", "Marble",
    "Necrolords", "Night Fae", "Orc", "Oribos", "Quest", "Revendreth", "Shadowlands", "Silver", "Stone", "Tauren",
    "Undead", "Venthyr", "Winter Veil",
))  # fmt: skip
FONTS = plain((
    "Ancient Runes", "Arialn", "Belwe Medium", "Black Chancery", "Darnassian", "Deutsch Gothic",
    "Elementary Gothic Bookhand", "Frizqt", "Holy Empire", "Irish Uncialfabeta Bold", "Legion Runes", "Morpheus",
    "Skurri", "Thalassian", "Trade Winds",
))  # fmt: skip
CLASSES = plain((
    "Death Knight", "Demon Hunter", "Druid", "Evoker", "Hunter", "Mage", "Monk", "Paladin", "Priest", "Rogue",
    "Shaman", "Warlock", "Warrior",
))  # fmt: skip
TEXTURES = plain((
    "Arcane Missiles", "Arcane Missiles 1", "Arcane Missiles 2", "Arcane Missiles 3", "Art of War", "Backlash",
    "Backlash Green", "Bandit's Guile", "Berserk", "Blood Boil", "Blood Surge", "Brain Freeze", "Dark Tiger",
    "Dark Transformation", "Daybreak", "Demonic Core", "Demonic Core Vertical", "Denounce", "Echo of the Elements",
    "Eclipse Moon", "Eclipse Sun", "Focus Fire", "Frozen Fingers", "Fulmination", "Fury of Stormrage",
    "Generic Arc 01", "Generic Arc 02", "Generic Arc 03", "Generic Arc 04", "Generic Arc 05", "Generic Arc 06",
    "Generic Top 01", "Generic Top 02", "Grand Crusader", "Hand of Light", "High Tide", "Hot Streak",
    "Imp Empowerment", "Imp Empowerment Green", "Impact", "Killing Machine", "Lock and Load", "Maelstrom Weapon",
    "Maelstrom Weapon 1", "Maelstrom Weapon 2", "Maelstrom Weapon 3", "Maelstrom Weapon 4", "Master Marksman",
    "Molten Core", "Molten Core Green", "Monk Blackout Kick", "Monk Ox", "Monk Ox 2", "Monk Ox 3", "Monk Serpent",
    "Monk Tiger", "Monk Tiger Palm", "Nature's Grace", "Necropolis", "Nightfall", "Omen of Clarity",
    "Predatory Swiftness", "Predatory Swiftness Green", "Raging Blow", "Rime", "Serendipity",
    "Shadow Word: Insanity", "Shadow of Death", "Shooting Stars", "Slice and Dice", "Sudden Death", "Sudden Doom",
    "Surge of Darkness", "Surge of Light", "Sword and Board", "Thrill of the Hunt 1", "Thrill of the Hunt 2",
    "Thrill of the Hunt 3", "Tooth and Claw", "Ultimatum", "White Tiger",
))  # fmt: skip
