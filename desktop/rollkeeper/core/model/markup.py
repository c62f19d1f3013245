"""Reads the add-on's markup into runs of text, which the window and the printed sheet then draw."""

import re
from dataclasses import field
from typing import Literal

from rollkeeper.core.common.values import plain_data

# Traits and buffs take `trait`. An item's use and flavour take `item`. `plain` has only the game's own codes.
Markup = Literal["trait", "item", "book", "plain"]

DESCRIPTION_LETTERS = 2400
_MOST_READ = 20_000  # No field of the add-on comes near this. The rest of a longer text is shown as it is.

# The stems of the words to which the add-on attaches a rule of its own.
_TERMS = (
    "(?:Melee|Ranged|Spell) Attack|(?:Spell )?Defen[cs]e|(?:Fortitude|Reflex|Will) Save|Armou?r(?: Penetration)?|"
    "Acrobatics|Arcana|Athletics|Bluff|Diplomacy|Disable Device|Disguise|Escape|Grappl|Heal|Insight|Intimidation|"
    "Knowledge|Perception|Performance|Spellcraft|Stealth|Survival|Advantage|Disadvantage|Cleave|Control|Counter|"
    "Disarm|Dispel|Double or Nothing|Empower|Immunity|Intercept|Leech|Multistrike|NAT1|NAT20|Reflect|Reload|Reviv|"
    "Secret|Taunt|Blind|Charm|Deafen|Fatigu|Frighten|Incapacitat|Invisib|Paraly|Petrif|Poison|Prone|Restrain|"
    "Silenc|Slow|Stun|Unconscious"
)
_GAME_CODES = r"""(?P<pipe>\|\|)|(?P<line>\|n)|(?P<uncolour>\|r)
    |\|c[0-9A-Fa-f]{2}(?P<colour>[0-9A-Fa-f]{6})|\|T(?P<image>[^|:]{1,300})[^|]{0,99}\|t"""
_SHARED = r"""<img>(?P<image_2>[^<>]{0,300})</img>|<(?P<symbol>food|wood|iron|leather)>|(?<=\s)(?P<dice>\d*[dD]\d+)"""
_AMOUNTS = r"""(?:(?P<amount>\d*)\s{0,40}<(?P<unit>HP|AR|MP)>|(?P<amount_2>\d+)\s(?P<unit_2>HP|Health|Armou?r|Mana))"""
# A group's name is the kind of token. A suffix such as _2 only keeps two spellings of one kind apart.
_PATTERNS: dict[Markup, str] = {
    "plain": _GAME_CODES,
    "item": rf"{_GAME_CODES}|{_SHARED}|(?<!\d){_AMOUNTS}|(?P<line_2><BR>)",
    "trait": rf"""{_GAME_CODES}|{_SHARED}|(?<=\s){_AMOUNTS}
        |<color=(?P<colour_2>[^<>]{{0,300}})>|(?P<uncolour_2></color>)
        |<secret(?P<secret>[123])>|</secret(?P<unsecret>[123])>|<(?P<symbol_2>rule|\*)>
        |<(?P<term>(?:{_TERMS.replace(" ", "[ ]")})[a-z]*)>|(?P<signed>[+-]\d+)""",
    "book": rf"""{_GAME_CODES}
        |\{{colou?r:(?P<colour_2>[0-9A-Fa-f]{{6}})\}}|(?P<uncolour_2>\{{/colou?r\}})|\{{(?P<symbol>rule|HP|AR)\}}
        |\{{icon:(?P<image_2>[^:{{}}]+):\d+\}}|\{{img:(?P<image_3>[^:{{}}]+):\d+:\d+(?::[lcr])?\}}
        |\{{link:(?P<link>[^:{{}}]*):[^{{}}]*\}}|^(?P<hashes>\#+)
        |\{{(?P<block>(?:h[123]|p)(?::[lcr])?)\}}|\{{/(?P<unblock>h[123]|p)\}}|(?P<end>\n)""",
}
_SYMBOLS = {"HP": "health", "Health": "health", "AR": "armour", "Armor": "armour", "Armour": "armour"}
_SYMBOLS |= {"MP": "mana", "Mana": "mana", "*": "bullet"}
_STRAYS = {
    "trait": (r"</?(?:img|secret\d|HP|AR|MP)>", "it needs its other half, or a space before it"),
    "item": (r"</?(?:img|color|secret\d|rule|\*)(?:=\w*)?>", "an item takes only whole <img> tags and <BR>"),
    "book": (r"\{/?(?:colou?r|icon|img|link)[^{}]{0,30}\}|</?(?:img|color|rule)(?:=\w*)?>", "a book cannot read it"),
}


@plain_data
class Run:
    text: str = ""
    colour: str = ""  # `white`, `green`, `red`, `secret`, `#rrggbb`, or nothing for the tooltip's own.
    symbol: str = ""  # It is drawn in place of text. A `block` starts a paragraph of a book.
    detail: str = field(default="", compare=False)  # It is an image's path, or a block's tag, such as `h1:c`.


class Reading:
    """The runs that a text is shown as, and warnings about what will not show as its writer meant."""

    def __init__(self, text: str, markup: Markup = "trait") -> None:
        """`text` is as the add-on stores it, so a pipe is doubled."""
        self.runs: list[Run] = []
        self.warnings: list[str] = []
        self._colours, self._block = [""], ""
        self._secrets: list[str] = []
        self._last_ends = {level: text.rfind(f"</secret{level}>") for level in "123"}
        position = 0
        for found in re.finditer(_PATTERNS[markup], text[:_MOST_READ], re.VERBOSE | re.ASCII | re.MULTILINE):
            self._write(before := text[position : found.start()])
            position = found.end()
            self._take(found, before[-1:], text[position : position + 1])
        self._write(text[position:])
        if len(self._colours) > 1:
            self.warnings.append(
                "A <color> is never closed, so it runs on into the rule text."
                if markup == "trait"
                else "A colour is never closed."
            )
        if self._block not in ("", "#"):
            self.warnings.append(f"{{{self._block}}} is never closed. End it with {{/{self._block}}}.")
        if markup in _STRAYS and (stray := re.search(_STRAYS[markup][0], " ".join(run.text for run in self.runs))):
            self.warnings.append(f"{stray[0]} will not work here: {_STRAYS[markup][1]}.")
        self.warnings = list(dict.fromkeys(self.warnings))

    def _write(self, text: str, colour: str = "") -> None:
        if not text:
            return
        colour = colour or self._colours[-1] or ("secret" if self._secrets else "")
        if self.runs and self.runs[-1].text and self.runs[-1].colour == colour:
            text = self.runs.pop().text + text
        self.runs.append(Run(text, colour))

    def _take(self, found: re.Match[str], before: str, after: str) -> None:
        name = found.lastgroup or ""
        kind, value = name.partition("_")[0], found[name]
        match kind:
            case "colour" | "uncolour" | "secret" | "unsecret":
                self._change_colour(kind, value, found)
            case "block" | "unblock" | "hashes" | "end":
                self._change_block(kind, value)
            case "pipe" | "line":
                self._write("|" if kind == "pipe" else "\n")
            case "image":
                self.runs.append(Run(symbol="image", detail=value))
            case "symbol":
                self.runs.append(Run(symbol=_SYMBOLS.get(value, value)))
                self._write("\n" if found[0] == "{rule}" else "")
            case "link":
                self._write(f"[An item of {value}'s]", "white")
            case "term":
                self._write(value, "white")
                self.warnings.append(f"{found[0]} adds DiceMaster's own rule for it, which is not this system's.")
            case "unit":
                self._write(found["amount"] or found["amount_2"] or "", "white")
                self.runs.append(Run(symbol=_SYMBOLS[value]))
                if found["unit_2"] and after.isalpha():
                    self.warnings.append(f'In "{found[0]}{after}", the start of the word becomes an icon.')
            case "signed":
                self._write(value, "green" if value[0] == "+" else "red")
                if value[0] == "-" and before.isdigit():
                    self.warnings.append(f'The "{value}" of a range turns red. Use a long dash (–).')
            case _:
                self._write(value, "white")

    def _change_colour(self, kind: str, value: str, found: re.Match[str]) -> None:
        if kind == "colour":
            is_valid = re.fullmatch("[0-9A-Fa-f]{6}", value)
            self._colours.append(f"#{value}" if is_valid else "")
            if not is_valid:
                self.warnings.append(f"{found[0][:30]} needs six hex digits, as in <color=FF8800>.")
        elif kind == "uncolour":
            if len(self._colours) > 1:
                self._colours.pop()
        elif kind == "secret" and value not in self._secrets and self._last_ends[value] > found.start():
            self._write("Secret! ", "white")
            self._secrets.append(value)
            self.warnings.append("A secret is hidden from others, but still sent.")
        elif kind == "unsecret" and value in self._secrets:
            self._secrets.remove(value)
        else:
            self._write(found[0])

    def _change_block(self, kind: str, value: str) -> None:
        if kind == "end" and self._block != "#":
            self._write("\n")
            return
        starts = kind in ("block", "hashes")
        if starts and self._block:
            self.warnings.append("A heading or paragraph cannot start inside another.")
        if kind == "unblock" and value != self._block:
            self.warnings.append(f"{{/{value}}} has no {{{value}}} before it.")
        self._block = {"block": value.partition(":")[0], "hashes": "#"}.get(kind, "")
        tag = {"block": value, "hashes": f"h{min(len(value), 3)}"}.get(kind, "p")
        self.runs.append(Run(symbol="block", detail=tag))


def room_beside(rule: str) -> int:
    """Counts the letters that are left for the player's words in a description that ends with a rule."""
    return DESCRIPTION_LETTERS - len(rule) - len("\n\n")


def without_markup(typed: str) -> str:
    """Gives only the words, for a place that cannot show colours or pictures."""
    amounts = {"health": " HP", "armour": " Armour", "mana": " Mana"}
    return "".join(amounts.get(run.symbol, run.text) for run in Reading(as_stored(typed)).runs)


def as_stored(typed: str) -> str:
    """Doubles each pipe, as an export does, so that it starts no code of the game's."""
    return typed.replace("|", "||")
