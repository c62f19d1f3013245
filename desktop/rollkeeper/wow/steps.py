"""Instructions that a player follows in the game, copying one value at a time."""

from collections.abc import Iterable

from rollkeeper.core.common import names
from rollkeeper.core.common.values import plain_data


@plain_data
class Step:
    label: str
    value: str
    note: str = ""


@plain_data
class Section:
    title: str
    advice: str
    steps: tuple[Step, ...]
    warning: str = ""


def as_text(heading: str, sections: Iterable[Section]) -> str:
    lines = [heading]
    for section in sections:
        lines += ["", f"== {section.title} ==", *filter(None, (section.advice, section.warning))]
        for step in section.steps:
            label = names.one_line(step.label) + (f" ({step.note})" if step.note else "")
            # A long value stands on lines of its own, unindented, so that it can be copied exactly.
            is_long = "\n" in step.value or len(step.value) > 60
            lines.append(f"[ ] {label}:\n{step.value}" if is_long else f"[ ] {label}: {step.value}")
    return "\n".join(lines) + "\n"
