"""Gathers the parts of Sentius for the engine."""

from rollkeeper.core.ruleset.system import Actions, Characters, Combatants, Dice, RuleSystem, Turns
from rollkeeper.systems.sentius import (
    TITLE,
    actions,
    articles,
    checks,
    combatants,
    commands,
    conditions,
    exchanges,
    export,
    fighter,
    offers,
    rolls,
    sharing,
    turns,
    upkeep,
)
from rollkeeper.systems.sentius.character import SentiusCharacter, problems, summary
from rollkeeper.systems.sentius.panel import SentiusPanel
from rollkeeper.systems.sentius.sheet import amend_sheet, battle_sheet
from rollkeeper.systems.sentius.tables import RULES

SYSTEM: RuleSystem = RuleSystem(
    key="sentius",
    title=TITLE,
    checks=checks.SentiusChecks(),
    panel=SentiusPanel(),
    switches=RULES.switches,
    table_articles=articles.from_tables,
    characters=Characters(
        model=SentiusCharacter,
        problems=problems,
        summary=summary,
        as_spelt=SentiusCharacter.as_spelt,
        export_sheet=export.export_sheet,
        adopt=export.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        battle_sheet=battle_sheet,
    ),
    combatants=Combatants(
        wound_keys=(fighter.CYBERNETIC, fighter.RATING, fighter.ARMOR, fighter.SUBDUED),
        amend_sheet=amend_sheet,
        maxima=combatants.maxima,
        is_down=fighter.is_down,
        down_word=combatants.down_word,
        trackers=combatants.trackers,
        notes=combatants.notes,
        report=combatants.report,
        arrived=combatants.arrived,
        edited=combatants.edited,
        struck=combatants.struck,
        effect_presets=lambda: conditions.PRESETS,
    ),
    turns=Turns(
        meters=(fighter.ACTIONS,),
        initiative_roll=turns.initiative_roll,
        rank=turns.rank,
        has_action_left=lambda combatant: combatant.meter(fighter.ACTIONS).value > 0,
        began=turns.turn_began,
        upkeep_before=upkeep.before_actions,
        upkeep_after=upkeep.after_actions,
        round_ended=turns.round_ended,
        round_began=turns.round_began,
    ),
    actions=Actions(
        verbs=commands.VERBS,
        available=actions.available,
        targets=lambda state, actor, action: actions.targets(state, SYSTEM, actor, action),
        act=actions.act,
        offers=lambda state: offers.offers(state, SYSTEM),
        personal_offers=offers.personal_offers,
    ),
    exchanges=exchanges.EXCHANGES,
    dice=Dice(
        typed_numbers=("dice", "3 4"),
        numbers_run_on=True,
        with_mode=rolls.with_mode,
        describe=rolls.describe,
        total=rolls.total_text,
        report=rolls.report,
        luck=rolls.luck,
    ),
)
