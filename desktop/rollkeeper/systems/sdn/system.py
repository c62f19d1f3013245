"""SDN, as the engine sees it."""

from rollkeeper.core.ruleset.system import Actions, Characters, Combatants, Dice, RuleSystem, Turns
from rollkeeper.systems.sdn import (
    TITLE,
    actions,
    articles,
    combatants,
    commands,
    complications,
    exchanges,
    export,
    offers,
    rolls,
    sharing,
    sheet,
    tables,
    turns,
)
from rollkeeper.systems.sdn.character import SdnCharacter, problems, summary
from rollkeeper.systems.sdn.checks import AttributeChecks
from rollkeeper.systems.sdn.panel import SdnPanel
from rollkeeper.systems.sdn.sheet import ACTION, MOVE

SYSTEM = RuleSystem(
    key="sdn",
    title=TITLE,
    checks=AttributeChecks(),
    panel=SdnPanel(),
    switches=tables.SWITCHES,
    table_articles=articles.table_articles,
    characters=Characters(
        model=SdnCharacter,
        problems=problems,
        summary=summary,
        as_spelt=SdnCharacter.as_spelt,
        export_sheet=export.export_sheet,
        adopt=export.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        battle_sheet=sheet.from_character,
    ),
    combatants=Combatants(
        amend_sheet=sheet.amend,
        maxima=combatants.maxima,
        is_down=sheet.is_down,
        down_word=sheet.down_word,
        trackers=combatants.trackers,
        notes=combatants.notes,
        report=combatants.report,
        arrived=lambda context, combatant: complications.keep_the_new(context.state, combatant.id),
        edited=lambda context, combatant, old_sheet: turns.catch_up(context),
        struck=complications.struck,
    ),
    turns=Turns(
        meters=(ACTION, MOVE),
        initiative_roll=turns.initiative_roll,
        rank=lambda state, combatant, roll: turns.rank(state, combatant, roll.kept),
        has_action_left=lambda combatant: combatant.meter(ACTION).value > 0,
        began=turns.ask_for_mobility,
        ended=lambda context, combatant: complications.keep_the_new(context.state),
    ),
    actions=Actions(
        verbs=commands.VERBS,
        vocabulary={"SKILL": tables.ATTRIBUTES, "BAND": tables.BANDS},
        available=actions.available,
        targets=actions.targets,
        act=actions.act,
        offers=offers.offers,
        personal_offers=offers.personal_offers,
    ),
    exchanges=exchanges.EXCHANGES,
    dice=Dice(
        typed_numbers=("dice", "2 9 3"),
        numbers_run_on=True,
        rolls_under=True,
        describe=rolls.describe,
        report=lambda roll: {"dice": roll.count, "sides": roll.sides, "target": rolls.target_of(roll)},
        luck=rolls.luck,
    ),
)
