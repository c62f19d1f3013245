"""Reading the lines of Total RP 3's own dice roller, in each of its languages."""

import re

from rollkeeper.core.common.values import plain_data

DOUBT = "Total RP 3 rolled this, not the game's server."
_ROLLED = r"rolled|a lancé|lancer de|würfelt|rollt|rolou|tira|бросил|выбрасывает|roll点|擲出了"
_GOT = r"and got|et a obtenu|et obtenu|und erhält|und erziehlt|e tirou|y obtiene|и ему выпало|и получает|得到了|並得到"
_DICE = rf"(?:{_ROLLED}) ([0-9]{{1,3}})x [dw]([0-9]{{1,9}}) ?([+-][0-9]{{1,9}})? (?:{_GOT}) (-?[0-9]{{1,9}})[.。]?"
_LINE = re.compile(rf"(?:TRP3 ?: ?|\[TRP3\] ?)?(?:(\[[^\[\]]{{1,60}}\]|[^:\[\]<>|]{{1,80}}?) )?{_DICE}", re.IGNORECASE)
_ENDING = re.compile(rf" {_DICE}$", re.IGNORECASE)


@plain_data
class Rolled:
    """What one line tells. It gives only the sum of several dice."""

    name: str  # It is empty on the line that the roller themselves sees.
    natural: int
    count: int
    sides: int


def read(text: str) -> Rolled | None:
    if (found := _LINE.fullmatch(text)) is None:
        return None
    return Rolled(found[1] or "", int(found[5]) - int(found[4] or 0), int(found[2]), int(found[3]))


def after_the_name(link_text: str) -> str:
    """Returns the roll inside a player link, if any. Total RP 3 wraps its whole sentence in one."""
    found = _ENDING.search(link_text.strip())
    return found[0] if found else ""
