"""A stand-in for the game's client, in real Lua 5.1."""

from pathlib import Path

from tests.support import SAVE
from tests.wow.lua import plain, runtime


class Client:
    def __init__(self, profile="Default"):
        self.lua = runtime()
        self.lua.execute(Path(__file__).with_name("game_stubs.lua").read_bytes())
        self.lua.execute(SAVE.read_bytes())
        self(f'profile = DiceMaster4_Saved.profiles["{profile}"] log_in_with(profile)')

    def __call__(self, code):
        self.lua.execute(code.encode())

    def __getitem__(self, expression):
        return plain(self.lua.eval(expression.encode()))

    def load_add_on(self, folder):
        """As the game does: the files that the TOC lists, in order, each given the name and a shared table."""
        load, shared = self.lua.eval(b"function(text, ...) assert(loadstring(text))(...) end"), self.lua.table()
        for name in (folder / f"{folder.name}.toc").read_text(encoding="utf-8").splitlines():
            if name.endswith(".lua"):
                load((folder / name).read_bytes(), folder.name.encode(), shared)
        self('fire("PLAYER_LOGIN")')

    def chat(self, line):
        assert len(line.encode()) <= 255
        command, _, rest = line.partition(" ")
        if command == "/run":
            self(rest)
        else:
            assert command in (self["SLASH_ROLLKEEPERLINK1"], self["SLASH_ROLLKEEPERLINK2"])
            self.lua.eval(b"SlashCmdList.ROLLKEEPERLINK")(rest.encode())

    def system_message(self, text):
        self.lua.globals().fire(b"CHAT_MSG_SYSTEM", text.encode())
