"""A whole evening in a dungeon, where nothing can be copied from the game."""

import random

from rollkeeper.core.turns import whose_turn
from rollkeeper.ui.events.page import EventsPage

PLAYERS = (
    "Aldric Aria Brén Brisa Cato Corwin Dagna Delia Eirik Fenna Garrick Hale Isolde Joren Kestrel Lyra Maren Marek "
    "Niall Orla"
)
BUILDS = (
    "Assault, Heal, Swift, Lucky, Iron Hide",
    "attacker / all-in / frenzy / ironhide / opportunist",
    "not sure yet",
)


def fight_to_the_end(user, dice):
    """Returns the keys that each plain attack cost."""
    controller, costs = user.battle.controller, []
    user.type("start\n")
    while controller.state.exchanges:
        user.type(" ".join(str(dice.randint(1, 100)) for _ in controller.state.stack[0].rolls) + "\n")
    while not controller.board.winner:
        acting = (
            controller.board.next if whose_turn.is_spent(controller.state, controller.system) else controller.board.turn
        )
        target = dice.choice([row for row in controller.board.rows if row.side != acting.side and not row.is_down])
        user.type(line := f"{target.handle} {dice.randint(1, 20)} {dice.randint(1, 20)}\n")
        costs.append(len(line))
        while controller.state.blocking:
            user.type(line := f"{dice.randint(1, 20)} {dice.randint(1, 20)}\n")
            costs[-1] += len(line)
        assert not user.window.notices.is_warning, user.notice
    return costs


def test_two_battles_for_twenty_by_keyboard_alone(user, file_dialogs):
    dice, players = random.Random(5), PLAYERS.split()
    user.press("Ctrl+2")
    user.paste("**Friday's sign-ups**\n" + "\n".join(f"- {name}: {BUILDS[n % 3]}" for n, name in enumerate(players)))
    user.press("Return")
    assert list(user.hp) == players
    assert sum(bool(row.marks.flag) for row in user.battle.controller.board.rows) == 6

    user.type("add Gnoll x5 foes hp=2\n")
    costs = fight_to_the_end(user, dice)
    wounded = user.hp
    user.type("battle\nadd Ogre x2 foes hp=6\n")
    assert list(user.hp) == [*players, "Ogre 1", "Ogre 2"]
    assert sum(user.hp[name] - wounded[name] for name in players) > 0
    costs += fight_to_the_end(user, dice)
    # Its follow-ups and counters are charged to each attack, and Enter counts.
    assert len(costs) > 30
    assert sum(costs) / len(costs) <= 10

    user.press("Ctrl+5")
    recap = user.window.page(EventsPage).recaps.recap
    assert sum(person.feats.get("hit", 0) for person in recap.people if person.is_player) == 5 * 2 + 2 * 6
    assert user.sees("Battle 2")
    user.press("Ctrl+S")
    user.press("Ctrl+Shift+S")
    markdown, page = (path.read_text(encoding="utf-8") for path in file_dialogs)
    assert (markdown.count("The party has won."), page.count("<svg")) == (2, 2)
    assert all(f"| {name} |" in markdown and f"<td>{name}</td>" in page for name in players)
