"""A character sheet for paper, in the part of HTML that Qt can lay out."""

from html import escape
from itertools import zip_longest

from rollkeeper.core.common.palette import colours
from rollkeeper.core.model.export_sheet import ExportSheet, SkillGroup, Slot

_MOST_BOXES = 30
_SKILLS_ACROSS = 3


def _text(text: str) -> str:
    return escape(text.strip()).replace("\n", "<br>")


def _boxes(count: int) -> str:
    return "○ " * count if count <= _MOST_BOXES else ""


def _slot(slot: Slot) -> str:
    flavour = f"<i>{_text(slot.flavour)}</i><br>" if slot.flavour.strip() else ""
    title = f'<b>{_text(slot.name)}</b><br><span class="accent">{_boxes(slot.uses or 0)}</span>'
    return f'<tr><td width="28%">{title}</td><td>{flavour}{_text(slot.rule)}</td></tr>'


def _skills(group: SkillGroup) -> str:
    cells = [f"<b>{skill.rank}</b> &nbsp; {_text(skill.name)}" for skill in group.skills]
    lines = zip_longest(*[iter(cells)] * _SKILLS_ACROSS, fillvalue="")
    rows = "".join("<tr>" + "".join(f'<td width="33%">{cell}</td>' for cell in line) + "</tr>" for line in lines)
    return f'<h2>{_text(group.title)}</h2><table width="100%">{rows}</table>' if cells else ""


def page(sheet: ExportSheet, system_title: str) -> str:
    ink = colours()
    bars = [("Health", sheet.health), *([(sheet.resource.name, sheet.resource.maximum)] if sheet.resource else [])]
    counted = "".join(
        f'<p><b>{_text(name)} {most}</b> &nbsp; <span class="accent">{_boxes(most)}</span></p>'
        for name, most in bars
        if most
    )
    return f"""<style>
        body {{ color: {ink["ink"]}; }}
        h1, h2, .accent {{ color: {ink["ink_accent"]}; }}
        h1 {{ margin-bottom: 0; }}
        table {{ border-collapse: collapse; }}
        td {{ border: 1px solid {ink["ink_line"]}; padding: 6px; }}
        .dim {{ color: {ink["ink_dim"]}; }}
        </style><body>
        <h1>{_text(sheet.name)}</h1><p class="dim">{_text(" · ".join(filter(None, (sheet.realm, system_title))))}</p>
        {counted}
        <table width="100%">{"".join(map(_slot, sheet.slots))}</table>
        {"".join(map(_skills, sheet.skill_groups))}</body>"""
