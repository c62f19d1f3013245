"""What is counted and shown for each combatant."""

from typing import Any

from rollkeeper.core.combatants import meters
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Edited
from rollkeeper.core.model.state import State
from rollkeeper.core.ruleset.display import Tracker
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.systems.dicemaster import sheet, traits
from rollkeeper.systems.dicemaster.sheet import ACTION, ARMOUR, CHARGES, HP, MANA


def maxima(state: State, combatant: Combatant) -> dict[str, int]:
    bars = {key: combatant.sheet.get(key, 0) for key in (HP, ARMOUR, MANA, CHARGES)}
    return bars | {ACTION: 1} | {trait.meter: trait.uses for trait in traits.on_sheet(combatant.sheet) if trait.uses}


def arrived(context: Context, combatant: Combatant) -> Events:
    """Sets the bars as the profile had them. That happens only on joining, since a new battle refills (DM-6)."""
    if sheet.START in combatant.sheet:
        for key, left in combatant.sheet[sheet.START].items():
            yield from meters.change(combatant, key, left - combatant.meter(key).value)
        rest = {key: value for key, value in combatant.sheet.items() if key != sheet.START}
        yield Edited(combatant.id, combatant.name, combatant.side, rest)


def trackers(state: State, combatant: Combatant) -> list[Tracker]:
    own = traits.on_sheet(combatant.sheet)
    spent_on = {trait.meter for trait in own if trait.price}
    found = [Tracker.of(combatant, HP, "HP", "health"), Tracker.of(combatant, ACTION, "Action", "pip", "sword")]
    if combatant.meter(ARMOUR).maximum:
        found.append(Tracker.of(combatant, ARMOUR, "Armour", "uses", "shield"))
    for key, glyph in ((MANA, "water"), (CHARGES, "circle_multiple")):
        if combatant.meter(key).maximum and (key == CHARGES or key in spent_on):
            found.append(Tracker.of(combatant, key, traits.bar_label(combatant, key), "uses", glyph))
    return found + [Tracker.of(combatant, t.meter, t.name, "uses", "star_four_points") for t in own if t.uses]


def notes(state: State, combatant: Combatant) -> list[str]:
    own = combatant.sheet
    found = [] if own[sheet.DICE] == sheet.BLANK[sheet.DICE] else [own[sheet.DICE]]
    if sheet.DC in own:
        found.append(f"DC {own[sheet.DC]}")
    cooling = (trait for trait in traits.on_sheet(own) if traits.rounds_left(state, combatant, trait))
    return found + [f"{trait.name} {traits.when_ready(state, combatant, trait)}" for trait in cooling]


def report(state: State, combatant: Combatant) -> dict[str, Any]:
    own = traits.on_sheet(combatant.sheet)
    return {
        **{key: combatant.meter(key).value for key in (HP, ARMOUR, MANA, CHARGES)},
        "max_hp": combatant.meter(HP).maximum,
        "down": sheet.is_down(combatant),
        "dice": combatant.sheet[sheet.DICE],
        "dc": combatant.sheet.get(sheet.DC),
        "actions": combatant.meter(ACTION).value,
        "uses": {trait.name: combatant.meter(trait.meter).value for trait in own if trait.uses},
        "cooldowns": {
            trait.name: traits.when_ready(state, combatant, trait)
            for trait in own
            if traits.rounds_left(state, combatant, trait)
        },
    }
