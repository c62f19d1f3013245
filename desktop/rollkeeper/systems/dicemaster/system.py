"""The free-form system as the engine sees it. Each field leads to the file that holds the rule."""

from rollkeeper.core.ruleset.system import Actions, Characters, Combatants, Dice, RuleSystem, Turns
from rollkeeper.systems.dicemaster import (
    TITLE,
    actions,
    character,
    combatants,
    commands,
    export,
    from_profile,
    offers,
    rolls,
    sharing,
    sheet,
    tables,
    turns,
)
from rollkeeper.systems.dicemaster.checks import SkillChecks
from rollkeeper.systems.dicemaster.exchanges import EXCHANGES
from rollkeeper.systems.dicemaster.panel import FreeFormPanel

SYSTEM = RuleSystem(
    key="dicemaster",
    title=TITLE,
    characters=Characters(
        model=character.DiceMasterCharacter,
        problems=character.problems,
        summary=character.summary,
        export_sheet=export.export_sheet,
        adopt=export.adopt,
        share_data=sharing.share_data,
        from_share=sharing.from_share,
        battle_sheet=from_profile.battle_sheet,
    ),
    combatants=Combatants(
        amend_sheet=sheet.amend,
        maxima=combatants.maxima,
        is_down=sheet.is_down,
        trackers=combatants.trackers,
        notes=combatants.notes,
        report=combatants.report,
        arrived=combatants.arrived,
        wound_keys=(sheet.ARMOUR,),
    ),
    turns=Turns(
        meters=(sheet.ACTION,),
        initiative_roll=turns.initiative_roll,
        rank=turns.rank,
        has_action_left=turns.has_action_left,
    ),
    actions=Actions(
        available=actions.available,
        targets=actions.targets,
        act=actions.act,
        offers=offers.offers,
        verbs=commands.VERBS,
    ),
    exchanges=EXCHANGES,
    dice=Dice(
        typed_numbers=("dice", "17"),
        describe=rolls.describe,
        chat_command=rolls.chat_command,
        report=rolls.report,
        luck=rolls.luck,
        heard=rolls.take_bonus,
    ),
    checks=SkillChecks(),
    panel=FreeFormPanel(),
    switches=tables.SWITCHES,
    table_articles=tables.articles,
    opening_lines=("phases sides",),
)
