"""What DiceMaster's tooltip makes of a description."""

import re
from dataclasses import dataclass

from rollkeeper.core.model.export_sheet import Slot
from rollkeeper.wow import dicemaster

# The stems of the words to which the add-on attaches a rule of its own.
_TERMS = (
    "(?:Melee|Ranged|Spell) Attack|(?:Spell )?Defen[cs]e|(?:Fortitude|Reflex|Will) Save|Armou?r(?: Penetration)?|"
    "Acrobatics|Arcana|Athletics|Bluff|Diplomacy|Disable Device|Disguise|Escape|Grappl|Heal|Insight|Intimidation|"
    "Knowledge|Perception|Performance|Spellcraft|Stealth|Survival|Advantage|Disadvantage|Cleave|Control|Counter|"
    "Disarm|Dispel|Double or Nothing|Empower|Immunity|Intercept|Leech|Multistrike|NAT1|NAT20|Reflect|Reload|Reviv|"
    "Secret|Taunt|Blind|Charm|Deafen|Fatigu|Frighten|Incapacitat|Invisib|Paraly|Petrif|Poison|Prone|Restrain|"
    "Silenc|Slow|Stun|Unconscious"
)
_TOKEN = re.compile(
    rf"""<color=(?P<colour>[^>]*)>
    |(?P<uncolour></color>)
    |<img>(?P<image>.*?)</img>
    |<secret(?P<level>[123])>(?P<secret>.*?)</secret(?P=level)>
    |<(?P<symbol>rule|\*|food|wood|iron|leather)>
    |(?<=\s)(?P<amount>\d*)\s*<(?P<tag>HP|AR|MP)>
    |<(?P<term>(?:{_TERMS.replace(" ", "[ ]")})[a-z]*)>
    |(?<=\s)(?P<number>\d+)\s(?P<unit>HP|Health|Armou?r|Mana)
    |(?P<signed>[+-]\d+)
    |(?<=\s)(?P<dice>\d*[dD]\d+)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_SYMBOLS = {"HP": "health", "Health": "health", "AR": "armour", "Armor": "armour", "Armour": "armour"}
_SYMBOLS |= {"MP": "mana", "Mana": "mana", "*": "bullet"}
_USAGE_LABELS = {"PASSIVE": "Passive", "NONE": "", "USE1": "1 Use", "USE2": "2 Uses", "USE3": "3 Uses"}


@dataclass(frozen=True, slots=True)
class Run:
    text: str = ""
    colour: str = ""  # `white`, `green`, `red`, `secret`, `#rrggbb`, or nothing for the tooltip's own.
    symbol: str = ""  # Drawn in place of text.


@dataclass(frozen=True, slots=True)
class Preview:
    name: str
    usage: str
    runs: tuple[Run, ...]
    warnings: tuple[str, ...]


def _token(found: re.Match[str], before: str, after: str) -> tuple[list[Run], str]:
    """Returns the runs for a token that does not set the colour, and any warning."""
    if found["image"] is not None:
        return [Run(symbol="image")], ""
    if found["level"]:
        warning = "A secret is hidden from others, but still sent."
        return [Run("Secret! ", "white"), Run(found["secret"], "secret")], warning
    if found["symbol"]:
        return [Run(symbol=_SYMBOLS.get(found["symbol"], found["symbol"]))], ""
    if found["tag"]:
        return [Run(found["amount"], "white"), Run(symbol=_SYMBOLS[found["tag"]])], ""
    if found["term"]:
        warning = f"{found[0]} adds DiceMaster's own rule for it, which is not this system's."
        return [Run(found["term"], "white")], warning
    if found["unit"]:
        warning = f'In "{found[0]}{after}", the start of the word becomes an icon.' if after.isalpha() else ""
        return [Run(found["number"], "white"), Run(symbol=_SYMBOLS[found["unit"]])], warning
    if found["signed"]:
        is_range = found[0][0] == "-" and before.isdigit()
        warning = f'The "{found[0]}" of a range turns red. Use a long dash (–).' if is_range else ""
        return [Run(found[0], "green" if found[0][0] == "+" else "red")], warning
    return [Run(found[0], "white")], ""


def preview(slot: Slot, *, tidy: bool = False) -> Preview:
    text = dicemaster.description(slot).replace("||", "|")
    runs, warnings, position = [], dicemaster.limit_warnings(slot), 0
    colours = [""]
    for found in _TOKEN.finditer(text):
        runs.append(Run(text[position : found.start()], colours[-1]))
        position = found.end()
        if found["uncolour"]:
            colours[1:] = colours[1:-1]
        elif found["colour"] is not None:
            is_valid = re.fullmatch("[0-9A-Fa-f]{6}", found["colour"])
            colours.append(f"#{found['colour']}" if is_valid else "")
            warnings += [] if is_valid else [f"{found[0][:30]} needs six hex digits, as in <color=FF8800>."]
        else:
            own, warning = _token(found, runs[-1].text[-1:], text[position : position + 1])
            runs += own
            warnings += [warning] if warning else []
    runs.append(Run(text[position:], colours[-1]))
    if len(colours) > 1:
        warnings.append("A <color> is never closed, so it runs on into the rule text.")
    if stray := re.search(r"</?(?:img|secret\d|HP|AR|MP)>", " ".join(run.text for run in runs)):
        warnings.append(f"{stray[0]} will not work here: it needs its other half, or a space before it.")
    name = dicemaster.trait_name(slot).replace("||", "|")
    usage = _USAGE_LABELS.get(dicemaster.usage(slot, tidy=tidy), "<Unknown Usage>")
    return Preview(name, usage, tuple(run for run in runs if run.text or run.symbol), tuple(dict.fromkeys(warnings)))
