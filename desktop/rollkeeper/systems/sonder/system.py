"""Sonder, as the engine sees it."""

from rollkeeper.core.ruleset.system import Actions, Characters, Combatants, Dice, RuleSystem, Turns
from rollkeeper.systems.sonder import (
    TITLE,
    actions,
    articles,
    combatants,
    commands,
    conditions,
    exchanges,
    export,
    offers,
    rolls,
    sharing,
    sheet,
    turns,
)
from rollkeeper.systems.sonder.character import SonderCharacter, problems
from rollkeeper.systems.sonder.checks import PoolChecks
from rollkeeper.systems.sonder.loadout import DEFENSES, summary
from rollkeeper.systems.sonder.panel import SonderPanel
from rollkeeper.systems.sonder.tables import RULES

SYSTEM = RuleSystem(
    key="sonder",
    title=TITLE,
    checks=PoolChecks(),
    panel=SonderPanel(),
    switches=RULES.switches,
    table_articles=articles.table_articles,
    characters=Characters(
        model=SonderCharacter,
        trait_names=export.known_by_name,
        problems=problems,
        summary=summary,
        as_spelt=SonderCharacter.as_spelt,
        export_sheet=export.export_sheet,
        adopt=export.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        starts_with={"points": RULES.starting_points},
        battle_sheet=sheet.from_character,
    ),
    combatants=Combatants(
        amend_sheet=sheet.amend,
        maxima=combatants.maxima,
        is_down=sheet.is_down,
        trackers=combatants.trackers,
        notes=combatants.notes,
        report=combatants.report,
        arrived=combatants.arrived,
        edited=combatants.edited,
        effect_presets=conditions.effect_presets,
        effect_glyph=lambda effect: conditions.GLYPHS.get(effect.name, ""),
    ),
    turns=Turns(
        meters=tuple(sheet.RESOURCES),
        initiative_roll=turns.initiative_roll,
        rank=turns.rank,
        has_action_left=lambda combatant: combatant.meter("action").value > 0,
        began=turns.clear_turn_facts,
        upkeep_before=turns.upkeep_before_turn,
        ended=turns.turn_ended,
    ),
    actions=Actions(
        verbs=commands.VERBS,
        vocabulary={"SKILL": RULES.main_skills + RULES.sub_skills, "DEFENSE": tuple(DEFENSES)},
        available=actions.available,
        targets=actions.targets,
        act=actions.act,
        offers=offers.offers,
        personal_offers=offers.personal_offers,
        react=actions.react,
    ),
    exchanges=exchanges.EXCHANGES,
    dice=Dice(
        typed_numbers=("successes", "4 2"),
        in_minecraft_log=True,
        with_mode=rolls.with_mode,
        with_pool=exchanges.with_pool,
        describe=rolls.describe,
        faces=lambda roll: rolls.faces(roll) if roll.pool else None,
        total=rolls.total,
        chat_command=lambda roll: rolls.skillroll(roll) if roll.pool else None,
        report=lambda roll: {"dice": roll.count, "dc": rolls.PoolData.of(roll).dc if roll.pool else None},
        luck=rolls.luck,
    ),
)
