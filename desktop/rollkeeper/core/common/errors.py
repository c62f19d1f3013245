"""Failures whose message is written for the user."""


class RollkeeperError(Exception):
    """A failure that is shown as it is, never as a traceback."""


class InputError(RollkeeperError):
    """A file or pasted text that cannot be read."""


class Refusal(RollkeeperError):
    """A command that was not carried out, and so changed nothing."""


class RuleRefusal(Refusal):
    """A refusal that the host may overrule."""
