"""The commands behind a click or key on a row of the board, which may stand for one combatant or for a mob."""

from collections.abc import Mapping

from rollkeeper.core.combatants import effects, health, meters, mobs
from rollkeeper.core.play import actions, roster
from rollkeeper.core.projections.board import Badge, Row
from rollkeeper.core.ruleset.system import Context, Events


def everyone_in(row: Row) -> tuple[Row, ...]:
    return row.members or (row,)


def change_health(context: Context, row: Row, by: int) -> Events:
    """In a mob, the most hurt takes the change. If all who stand are whole, a gain goes to the last of the fallen."""
    members = everyone_in(row)
    if by > 0:
        hurt = [each for each in members if health.share(each.styled("health")) < 1]
        members = tuple([each for each in hurt if not each.is_down] or hurt[-1:] or members)
    who = mobs.most_hurt(context.state, context.system, [each.who for each in members])
    yield from meters.correct_health(context, [who], by)


def end_effect(context: Context, row: Row, badge: Badge) -> Events:
    for member in everyone_in(row):
        for own in member.badges:
            if own.id == badge.id or (row.members and own.name == badge.name):
                yield from effects.clear(context, own.id, member.who)


def give_turn(context: Context, row: Row) -> Events:
    yield from actions.give_turn(context, next((each for each in row.members if not each.is_down), row).who)


def edit(context: Context, row: Row, options: Mapping[str, str]) -> Events:
    for member in everyone_in(row):
        yield from roster.edit(context, member.who, options)


def remove(context: Context, row: Row) -> Events:
    # The last goes first, so that the turn is not handed from one member to the next.
    for member in reversed(everyone_in(row)):
        yield from roster.remove(context, member.who)
