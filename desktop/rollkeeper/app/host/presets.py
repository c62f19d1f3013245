"""House rules saved under a name, and as a file."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import ConfigDict

from rollkeeper.app.library import documents
from rollkeeper.core.common import files, names
from rollkeeper.core.common.errors import InputError, Refusal
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem


class Preset(documents.Document):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    kind: str = "house-rules"
    name: str
    rules: dict[str, str]


def in_force(state: State, system: RuleSystem) -> dict[str, str]:
    return {switch.name: state.rules.get(switch.name, switch.default) for switch in system.switches}


def adopt(context: Context, rules: Mapping[str, str]) -> Events:
    """A switch that the preset leaves out goes back to its default."""
    now = in_force(context.state, context.system)
    for switch in context.system.switches:
        if (value := rules.get(switch.name, switch.default)) != now[switch.name]:
            yield from roster.set_rule(context, switch.name, value)


def read(path: Path, system: RuleSystem) -> Preset:
    preset = documents.read(path, Preset, "a file of house rules", files.MEGABYTE)
    if names.fold(preset.system) != system.key:
        raise InputError(f"{path}: these are house rules for {preset.system[:30]}, not for {system.title}.")
    try:
        chosen = [roster.read_rule(system, name, value) for name, value in preset.rules.items()]
    except Refusal as refusal:
        raise InputError(f"{path}: {refusal}") from refusal
    rules = {switch.name: value for switch, value in chosen}
    return Preset(system=system.key, name=names.one_line(preset.name)[:60] or path.stem, rules=rules)
