"""The Wanderer Engine as the engine sees it. Each field leads to the file that holds the rule."""

from rollkeeper.core.ruleset.system import Actions, Characters, Combatants, Dice, RuleSystem, Turns
from rollkeeper.systems.wanderer import (
    TITLE,
    abilities,
    actions,
    character,
    combatants,
    commands,
    export,
    resisting,
    rolls,
    sharing,
    sheet,
    tables,
    turns,
)
from rollkeeper.systems.wanderer.checks import SkillChecks
from rollkeeper.systems.wanderer.exchanges import EXCHANGES
from rollkeeper.systems.wanderer.panel import WandererPanel

SYSTEM = RuleSystem(
    key="wanderer",
    title=TITLE,
    characters=Characters(
        model=character.WandererCharacter,
        trait_names=lambda: list(tables.TRAITS),
        problems=character.problems,
        summary=character.summary,
        as_spelt=character.WandererCharacter.as_spelt,
        export_sheet=export.export_sheet,
        adopt=export.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        battle_sheet=sheet.from_character,
    ),
    combatants=Combatants(
        amend_sheet=sheet.amend,
        maxima=combatants.maxima,
        is_down=combatants.is_down,
        trackers=combatants.trackers,
        notes=combatants.notes,
        report=combatants.report,
        effect_presets=combatants.effect_presets,
        effect_glyph=combatants.effect_glyph,
    ),
    turns=Turns(
        meters=(sheet.ACTIONS, sheet.IDLE),
        initiative_roll=turns.initiative_roll,
        rank=turns.rank,
        goes_first=turns.goes_first,
        has_action_left=turns.has_action_left,
        is_lost=abilities.is_stunned,
        upkeep_before=turns.upkeep,
    ),
    actions=Actions(
        available=actions.available,
        targets=actions.targets,
        act=actions.act,
        own_names=sheet.own_names,
        verbs=commands.VERBS,
        vocabulary={"SKILL": tuple(tables.SKILLS)},
    ),
    exchanges=EXCHANGES,
    dice=Dice(describe=resisting.describe, luck=rolls.luck, reroll_offer=commands.reroll_offer, reroll=commands.reroll),
    checks=SkillChecks(),
    panel=WandererPanel(),
    switches=tables.RULES.switches,
    table_articles=tables.articles,
)
