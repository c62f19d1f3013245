"""Setting a character up by hand, in the add-on's own order and words."""

from dataclasses import replace

from rollkeeper.core.common import names
from rollkeeper.core.model import profile
from rollkeeper.core.model.export_sheet import ExportSheet, SkillGroup, Slot
from rollkeeper.wow import dicemaster, live_profile, profile_steps
from rollkeeper.wow.steps import Section, Step


def _use_row(slot: Slot) -> Step:
    most = dicemaster.MOST_LABELLED_USES
    if slot.uses is None:
        return Step("Use", "Passive")
    if slot.uses > most:
        return Step(
            "Use", f"{most} Uses", f"the row stops at {most}; you have {slot.uses}, so count the rest in Rollkeeper"
        )
    return Step("Use", names.counted(slot.uses, "Use") if slot.uses else "(None)")


def _trait(number: int, slot: Slot, own: profile.Profile) -> Section:
    icon = dicemaster.icon_path(slot.icon).removeprefix(dicemaster.ICON_FOLDER)
    # The game's edit boxes double a pasted pipe themselves.
    steps = (
        Step("Icon", icon),
        Step("Name", dicemaster.trait_name(slot).replace("||", "|")),
        _use_row(slot),
        *profile_steps.trait_rows(own, number),
        Step("Description", dicemaster.description(slot).replace("||", "|")),
    )
    advice = f"Traits tab, slot {number}."
    if number == 1:
        advice += " Click the icon to search for another, and click the Use row until it reads right."
    warnings = [*dicemaster.limit_warnings(slot), profile_steps.effects_note(own, number)]
    return Section(f"Trait {number}", advice, steps, " ".join(warnings).strip())


def _skills(group: SkillGroup) -> Section:
    steps = []
    for skill in reversed(group.skills):
        steps += [
            Step("Name", skill.name),
            Step("Description", skill.description),
            Step(f"Step {skill.name} to", str(skill.rank)),
        ]
    advice = (
        "Skills tab. For each: New, name, description, Max Rank 0, Save. A new skill starts at 1 and lands at "
        "the top, so they are listed last first."
    )
    return Section(f"{group.title} skills", advice, tuple(steps))


def bars(sheet: ExportSheet) -> Section:
    if sheet.is_free_form:
        return profile_steps.bars(sheet.profile)
    steps = [
        *(Step(title, str(sheet.health)) for title in ("Maximum Health", "Current Health") if sheet.health),
        Step("Resource Type", "(None)"),
        Step("Enable Resource Bar", "on" if sheet.resource else "off"),
    ]
    if sheet.resource:
        steps += [
            Step("Resource Name", sheet.resource.name),
            Step("Maximum Resource", str(sheet.resource.maximum)),
        ]
    advice = "Type /dm config, and open Health/Resource Bars."
    return Section("Health/Resource Bars", advice, tuple(steps), dicemaster.resource_warning(sheet))


def sections(sheet: ExportSheet) -> list[Section]:
    own = sheet.profile
    ruled = () if sheet.is_free_form else sheet.slots[: dicemaster.SLOTS]
    traits = [_trait(number, slot, own) for number, slot in enumerate(ruled, 1)]
    traits += [profile_steps.trait_section(own, slot) for slot in profile.used_traits(own) if slot > len(ruled)]
    groups = () if sheet.is_free_form else reversed(sheet.skill_groups)
    found = [*traits, *map(_skills, groups), *profile_steps.skill_sections(own), bars(sheet)]
    missing = live_profile.not_carried(sheet, ("traits", "skills", *(profile_steps.BARS if sheet.is_free_form else ())))
    return [replace(found[0], warning=f"{missing} {found[0].warning}".strip()), *found[1:]]
