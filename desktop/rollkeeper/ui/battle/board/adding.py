"""Adds what is typed above the board as a mob, or as players on a side of their own."""

from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.common.errors import Refusal
from rollkeeper.core.model.data import FOES, PARTY
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.system import Context, Events
from rollkeeper.core.ruleset.words import Words, quote, straighten
from rollkeeper.ui.battle.common.controller import BattleController


def add_typed(
    context: Context, controller: BattleController, text: str, side: str | None, more: dict[str, str]
) -> Events:
    """Reads names with the keys of `add`, and `side`. `side` is that of the button pressed, or None for Enter."""
    words = Words(straighten(text))
    options = words.options() | more
    own_side = options.pop("side", None)
    if own_side is not None and not own_side.strip():
        raise Refusal("A combatant needs a side, such as party or foes.")
    is_mob = names.is_yes_or_no(options.get("mob", "")) and names.yes_or_no("mob", options["mob"])
    if own_side is None and not is_mob:
        yield from controller.add_names(context, text, side)
        return
    for name in filter(None, map(str.strip, words.text("The name").split(","))):
        stem, keys = roster.split_count(name)[0], dict(options)
        if is_mob and stem == name:
            raise Refusal(f'Say how many are in the mob, as in "{name} x6".')
        is_player = side == PARTY or (side is None and stem == name)
        joins = own_side or (PARTY if is_player else FOES)
        if is_player != (names.fold(joins.strip()) == PARTY):
            keys.setdefault("player", "yes" if is_player else "no")
        if not is_player and set(keys) <= {"mob"} and (npc := controller.encounter.bestiary.npc_named(stem)):
            npc = replace(npc.as_mob() if is_mob else npc, side=own_side or npc.side)
            yield from roster.enter(context, replace(npc, name=npc.name + name.removeprefix(stem)))
        else:
            line = " ".join([quote(name), *(f"{key}={quote(value)}" for key, value in keys.items())])
            yield from controller.add_names(context, line, PARTY if names.fold(joins.strip()) == PARTY else joins)
