"""The parts of Codex Jorunis that the engine calls."""

from functools import partial

from rollkeeper.core.ruleset.system import (
    Actions,
    Characters,
    Combatants,
    Dice,
    RuleSystem,
    Turns,
)
from rollkeeper.systems.jorunis import (
    TITLE,
    actions,
    character,
    combatants,
    commands,
    creation,
    exchanges,
    export,
    fighter,
    healing,
    injuries,
    offers,
    rolls,
    sharing,
    sheet,
    tables,
    turns,
)
from rollkeeper.systems.jorunis.checks import UnderChecks
from rollkeeper.systems.jorunis.panel import JorunisPanel

SYSTEM: RuleSystem = RuleSystem(
    key="jorunis",
    title=TITLE,
    checks=UnderChecks(),
    panel=JorunisPanel(),
    switches=tables.SWITCHES,
    table_articles=actions.articles,
    characters=Characters(
        model=character.JorunisCharacter,
        problems=creation.problems,
        summary=character.summary,
        export_sheet=export.export_sheet,
        adopt=export.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        battle_sheet=sheet.of,
    ),
    combatants=Combatants(
        wound_keys=(fighter.WOUNDS, fighter.WOUNDS_TAKEN, fighter.FAINTED, fighter.DEAD, fighter.SPENT),
        amend_sheet=sheet.amended,
        maxima=combatants.maxima,
        is_down=combatants.is_down,
        down_word=combatants.down_word,
        trackers=combatants.trackers,
        notes=combatants.notes,
        report=combatants.report,
        arrived=combatants.arrived,
        struck=combatants.struck,
        effect_presets=combatants.effect_presets,
        effect_glyph=combatants.effect_glyph,
    ),
    turns=Turns(
        meters=(fighter.ATTACK,),
        initiative_roll=turns.initiative_roll,
        rank=turns.rank,
        has_action_left=turns.has_action_left,
        ended=turns.ended,
        round_ended=injuries.bleed,
        round_began=turns.round_began,
    ),
    actions=Actions(
        verbs=(*commands.VERBS, *healing.VERBS),
        vocabulary={"DEFENCE": tables.DEFENCES.all, "LOCATION": tables.LOCATIONS.all},
        available=actions.available,
        targets=actions.targets,
        act=actions.declare,
        react=partial(actions.declare, reacts=True),
        offers=offers.offers,
        personal_offers=offers.personal_offers,
    ),
    exchanges=exchanges.EXCHANGES,
    dice=Dice(
        typed_numbers=("dice", "62 41"),
        numbers_run_on=True,
        rolls_under=True,
        report=rolls.report,
        luck=rolls.luck,
    ),
)
