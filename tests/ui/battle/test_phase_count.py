"""Counts the host's keys, clicks and window switches for one round of 14 players against 8 NPCs.

Rollkeeper's side is driven through the real window. The game's side cannot be, so its keys are priced below.
docs/phases.md gives the same method and the same figures.
"""

from PySide6.QtWidgets import QApplication

from tests.ui.driver import settle

GAME, APP = "the game", "Rollkeeper"
KEYS_TO_SAY = 3  # Enter, Ctrl+V, Enter.
KEYS_TO_COPY = 4  # The chat add-on's copy button, Ctrl+A, Ctrl+C, Esc.
PLAYERS = "Aria Brén Cato Dov Elowen Fenna Garrick Hale Isolde Joren Kestrel Lyra Maren Niall"

EARLY = """\
[20:01:04] [Raid] [Aria]: (( Assault on skull ))
[20:01:06] Aria rolls 17 (1-20)
[20:01:07] Aria rolls 8 (1-20)
[20:01:09] [Raid] [Cato]: attack skull
[20:01:11] [Raid] [Dov]: attack skull
[20:01:12] Cato rolls 20 (1-20)
[20:01:15] [Raid] [Cato]: Ha! Did you see that?
[20:01:19] Cato rolls 15 (1-20)
[20:01:21] [Raid] [Dov]: (( attack Gnoll ))
[20:01:24] Dov rolls 14 (1-20)
[20:01:30] Elowen draws her bow to the ear and looses an arrow at the Chief.
[20:01:31] Elowen rolls 16 (1-20)
[20:01:35] [Raid] [Fenna]: {rt8}
[20:01:37] Fenna rolls 2 (1-20)
[20:01:40] [Raid] [Brén]: heal Garrick
[20:01:44] [Raid] [Fenna]: (( inspiration ))
[20:01:46] Fenna rolls 18 (1-20)
[20:01:50] Garrick wipes the blood from his brow, and charges the Chief with a roar.
[20:01:52] Garrick rolls 11 (1-20)
[20:01:55] [2. Trade] [Mogwin]: WTS boots, attack power, cheap
[20:01:58] [Raid] [Hale]: attack Gnoll
[20:02:00] Hale rolls 7 (1-20)
[20:02:03] Isolde says: The ropes will not hold much longer!
[20:02:06] [Raid] [Isolde]: (( attack skull ))
[20:02:08] Isolde rolls 13 (1-20)
[20:02:12] [Raid] [Joren]: attack Gnoll
[20:02:13] [Raid] [Kestrel]: attack skull
[20:02:15] Kestrel rolls 9 (1-20)
[20:02:16] Joren rolls 18 (1-20)
[20:02:22] Lyra slips behind a Gnoll, her knife held low.
[20:02:24] Lyra rolls 12 (1-20)
[20:02:29] [Raid] [Maren]: (( Assault on Gnoll ))
[20:02:31] Maren rolls 5 (1-20)
[20:02:32] Maren rolls 10 (1-20)
"""
LATE = """\
[20:04:02] [Raid] [Niall]: sorry, the cat was on the keyboard
[20:04:08] [Raid] [Niall]: attack skull
[20:04:10] Niall rolls 15 (1-20)
"""


class CountedHost:
    """A key with its modifiers counts once, as does a click. Going to the game and coming back is two switches."""

    def __init__(self, user, *, is_automatic):
        self.user, self.is_automatic = user, is_automatic
        self.keys = self.switches = 0
        self.place, self.said = APP, []

    def go_to(self, place):
        self.switches += place != self.place
        self.place = place

    def press(self, keys):
        self.go_to(APP)
        self.keys += 1
        self.user.press(keys)
        assert not self.user.window.notices.is_warning, self.user.notice

    def say_what_is_copied(self):
        """Pastes each line into the game. Every line after the first has to be fetched with F8."""
        lines = []
        while True:
            assert self.user.window.notices.lead.text().startswith("Copied")
            self.go_to(GAME)
            self.keys += KEYS_TO_SAY
            lines.append(self.user.clipboard)
            if not self.user.window.notices.copy_next.isVisible():
                break
            self.press("F8")
        assert all(len(f"/raid {line}".encode()) <= 255 and "\n" not in line for line in lines)
        self.said.append(lines)
        return " ".join(lines)

    def take_chat(self, text):
        self.go_to(GAME)
        self.keys += KEYS_TO_COPY
        QApplication.clipboard().setText(text)
        settle()
        if not self.is_automatic:
            self.press("Ctrl+V")

    def tell_result(self):
        if not self.is_automatic:
            self.press("F5")
        return self.say_what_is_copied()


def set_up(user, *, is_automatic):
    """This is done once for the evening, so it is not counted."""
    user.click("Battle")
    for name in PLAYERS.split():
        user.battle.controller.enter(f'add {name} party traits="Assault, Heal"')
    user.command("add Chief foes hp=12 marker=skull", "add Gnoll x7 foes hp=2 mob=yes", "hp Garrick -2")
    if is_automatic:
        user.click("Take chat as I copy it, and copy each result")
    user.click("Rollkeeper rolls the NPCs' dice", "Start with phases")
    user.press("Ctrl+T")


def defences(user):
    """Each player whom the call names rolls, and some write a line as well."""
    state, lines = user.battle.controller.state, []
    for number, (_, _, roll) in enumerate(state.owed_rolls()):
        name, stamp = state.name(roll.who), f"[20:07:{10 + 3 * number}]"
        if number % 3 == 0:
            lines.append(f"{stamp} {name} throws up an arm and braces for the blow.")
        lines.append(f"{stamp} {name} rolls {(12, 4, 17, 9, 14, 6, 19, 10)[number]} (1-20)")
    return "\n".join(lines)


def play_a_round(user, *, is_automatic):
    set_up(user, is_automatic=is_automatic)
    host, controller = CountedHost(user, is_automatic=is_automatic), user.battle.controller

    host.press("F4")
    assert "Chief" in host.say_what_is_copied()
    host.take_chat(EARLY)
    assert [line.name for line in controller.phase.lines if line.status == "awaited"] == ["Niall"]
    host.take_chat(EARLY + LATE)
    assert {"Elowen", "Garrick", "Lyra"} <= {line.name for line in controller.phase.lines if line.status == "proposed"}
    host.press("Return")
    assert user.sees("14 of 14 in"), controller.phase.lines
    lines = {line.name or line.action: line for line in controller.phase.lines}
    assert lines["Dov"].target_name.startswith("Gnoll")
    assert lines["Cato"].dice.startswith("20 v")
    assert lines["follow-up"].dice.startswith("15 v")
    assert lines["Fenna"].dice.startswith("2→18 v")
    result = host.tell_result()
    assert [name for name in PLAYERS.split() if name not in result] == []

    host.press("Ctrl+Return")
    host.press("F3")
    host.press("F4")
    call, defenders = host.say_what_is_copied(), [line.target_name for line in controller.phase.lines]
    assert len(defenders) >= 6
    assert all(name in call for name in defenders)
    host.take_chat(defences(user))
    assert controller.phase.finished == len(defenders), controller.phase.lines
    result = host.tell_result()
    assert all(name in result for name in defenders)
    host.press("Ctrl+Return")

    assert (controller.state.round, controller.phase.title) == (2, "Players' phase")
    assert not controller.state.exchanges
    assert not controller.state.tray
    print(host.keys, "keys and", host.switches, "switches", *host.said, sep="\n")
    return host


def test_with_the_clipboard_watch_and_automatic_results(user):
    host = play_a_round(user, is_automatic=True)
    assert host.keys <= 50
    assert host.switches <= 12


def test_with_neither_the_switches_are_two_for_each_line_said_and_two_more(user):
    host = play_a_round(user, is_automatic=False)
    assert host.keys <= 50
    assert host.switches == 2 * sum(map(len, host.said)) + 2
    assert host.switches <= 16
