"""The id of every action that has a shortcut, and the keys that work it."""

from collections.abc import Mapping
from enum import Enum

from PySide6.QtGui import QKeySequence

ANYWHERE = "Anywhere"  # This is the heading of the shortcuts that work on every page.
# These are the keys that the user chose, by a shortcut's value. An empty text turns the shortcut off.
OWN_KEYS: Mapping[str, str] = {}


class Shortcut(Enum):
    """A value is a name and the first default keys. It is stored and never shown, so it stays when a label changes."""

    GO_TO_CHARACTERS = "Go to Characters|Ctrl+1"
    GO_TO_BATTLE = "Go to Battle|Ctrl+2"
    GO_TO_QUICK_ROLL = "Go to Quick roll|Ctrl+3"
    GO_TO_ODDS = "Go to Odds|Ctrl+4"
    GO_TO_EVENTS = "Go to Events|Ctrl+5"
    SIGN_UPS = "Sign-ups…|Ctrl+I"
    NPCS = "NPCs, waves and parties…|Ctrl+L"
    PLAYERS_VIEW = "The players' view|F9"
    COPY_CALL = "Copy the call for whoever is to roll|F4"
    COPY_REMINDER = "Copy a reminder for those awaited|Shift+F4"
    COPY_RESULT = "Copy the last result for chat|F5"
    COPY_STATUS = "Copy the status for chat|F6"
    COPY_CHANGES = "Copy what has changed since the last status|Shift+F6"
    COPY_ORDER = "Copy the order for chat|F7"
    COPY_FOR_LINK = "Copy the board for Link|Shift+F7"
    UNDO = "Undo|Ctrl+Z"
    END_TURN = "End the turn|Ctrl+Return Ctrl+Enter"
    REDO = "Redo|Ctrl+Y Ctrl+Shift+Z"
    ROLL_CALL = "Roll call…|Ctrl+K"
    BREAK = "Begin or end a break|Ctrl+P"
    STRIP = "Strip that stays on top, or back|Ctrl+T"
    PASTE_ROLLS = "Paste rolls from chat|Ctrl+V Shift+Ins"
    COMMAND_BAR = "Go to the command bar, or clear it|Esc"
    BOARD = "Go to the board|Ctrl+B"
    PHASE_TABLE = "Go to the phase table|Ctrl+J"
    SPREAD = "Spread the NPCs' attacks|F3"
    ROLL_FOR_NPCS = "Roll all NPC dice|Ctrl+R"
    DELAY = "Delay this turn|Ctrl+D"
    EFFECTS = "Damage, healing and effects…|Ctrl+E"
    PROGRESS = "Group progress…|Ctrl+G"
    NOTES = "Private notes|Ctrl+M"
    FORECAST = "Forecast|Ctrl+F"
    PLANS = "Event plans…|Ctrl+Shift+P"
    NEXT_SCENE = "Next scene|Ctrl+N"
    NARRATE = "Copy the next line of narration|F10"
    TRIGGER = "Add a trigger…|Ctrl+Shift+T"
    PANEL = "Open the player's panel|Ctrl+P"
    NEW_CHARACTER = "New character|Ctrl+N"
    OPEN_CHARACTERS = "Open character files|Ctrl+O"
    IMPORT = "Paste or import|Ctrl+V Ctrl+I"
    SEARCH = "Search characters|Ctrl+F"
    SEARCH_WITHIN = "Search this character|Ctrl+Shift+F"
    DUPLICATE = "Duplicate|Ctrl+D"
    SAVE_CHARACTER = "Save to a file|Ctrl+S"
    DELETE = "Delete|Ctrl+Shift+Del"
    PASTE = "Paste|Ctrl+V"
    CLOSE = "Close|Esc"
    COPY_RECAP = "Copy the recap as Markdown|Ctrl+Shift+C"
    SAVE_MARKDOWN = "Save the recap as Markdown|Ctrl+S"
    SAVE_HTML = "Save the recap as HTML|Ctrl+Shift+S"
    REOPEN = "Reopen this event|Ctrl+O"
    NEW_BATTLE = "New battle|Ctrl+N"
    RULES = "Rules reference|F2"
    HELP = "Commands and shortcuts|F1"
    SETTINGS = "Settings|Ctrl+,"
    COPY_NEXT = "Copy the next message|F8"

    def keys(self, own: Mapping[str, str]) -> list[QKeySequence]:
        """Returns the keys chosen in `own`, or else the default ones."""
        if self.value in own:
            return [QKeySequence(own[self.value])] if own[self.value] else []
        return [QKeySequence(keys) for keys in _NEW_DEFAULTS.get(self, self.value.rpartition("|")[2]).split()]


_NEW_DEFAULTS = {Shortcut.NOTES: "Ctrl+Shift+M"}  # On macOS, Ctrl+M minimises the window.
