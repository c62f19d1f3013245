"""What DiceMaster's tooltip makes of an exported trait."""

from rollkeeper.core.common.values import plain_data
from rollkeeper.core.model.export_sheet import Slot
from rollkeeper.core.model.markup import Reading, Run
from rollkeeper.wow import dicemaster

_USAGE_LABELS = {"PASSIVE": "Passive", "NONE": "", "USE1": "1 Use", "USE2": "2 Uses", "USE3": "3 Uses"}


@plain_data
class Preview:
    name: str
    usage: str
    runs: tuple[Run, ...]
    warnings: tuple[str, ...]


def preview(slot: Slot, *, tidy: bool = False) -> Preview:
    reading = Reading(dicemaster.description(slot))
    name = dicemaster.trait_name(slot).replace("||", "|")
    usage = _USAGE_LABELS.get(dicemaster.usage(slot, tidy=tidy), "<Unknown Usage>")
    return Preview(name, usage, tuple(reading.runs), (*dicemaster.limit_warnings(slot), *reading.warnings))
