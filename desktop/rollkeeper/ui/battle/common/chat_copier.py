"""Copies lines for the game's chat: one message at a time, or all in one text for Rollkeeper Link."""

from collections.abc import Sequence

from rollkeeper.app.host import link_message
from rollkeeper.app.host.link_message import Channel, ChatLine
from rollkeeper.app.workspace import Workspace
from rollkeeper.widgets import clipboard
from rollkeeper.widgets.notices import Notices


class ChatCopier:
    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        self._workspace, self._notices = workspace, notices
        self._number = round(workspace.environment.clock() * 1000)  # No text of an earlier run has had this number.

    @property
    def parts(self) -> list[str]:
        """What the host has switched on for Link to send."""
        return [part for part in link_message.PARTS if part in self._workspace.settings.link_parts.get()]

    def copy(self, lines: Sequence[str], channel: Channel = "raid") -> None:
        """Takes lines that `share.chat` has packed. The channel counts only if Link is to post them."""
        if "chat" in self.parts:
            self.copy_for_link([ChatLine(line, channel) for line in lines])
        else:
            self._notices.copy(lines)

    def copy_for_link(self, lines: Sequence[ChatLine], remark: str = "") -> str:
        """Shows the remark, or else the lines as the raid will read them, and returns the text that it copied."""
        self._number += 1
        parts, seconds = self.parts, self._workspace.settings.link_timer.get()
        text = link_message.write(self._workspace.encounter, lines, parts, number=self._number, seconds=seconds)
        said = " ".join(line.text for line in lines) if "chat" in parts else ""
        self.copy_again(text, remark or said or "It has no lines for chat.")
        return text

    def copy_again(self, text: str, remark: str) -> None:
        clipboard.copy(text)
        self._notices.say(remark)
        self._notices.lead.say("Copied for Link", "good")
