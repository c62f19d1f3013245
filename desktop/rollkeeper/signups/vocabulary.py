"""The English around a sign-up: what is a name, what is a heading or chatter, and who is not coming."""

import re

from rollkeeper.core.common import names

_A_NAME = re.compile(r"[^\W\d_][\w'’-]*(?: [\w'’.\"“”-]+){0,3}")
_NOT_NAMES = re.compile(
    r"(?i)\b(?:sign[- ]?ups?|roster|reminder|note|rules?|time|date|when|where|location|host|event|edit|edited|ps|"
    r"players|maybe|tentative|absent|declined|accepted|thanks|sorry|hi|hello|format|example|name|https?|"
    r"timestamp|e-?mail|template)\b"
)
_TOTAL = r"(?:grand |sub ?)?(?:totals?|sum|count|average)"
_GROUP = (
    r"(?:tank|healer|heal|caster|support|role|group|team|player|character|member|attendee|participant|guest|"
    r"damage dealer|officer|raider)s?|dps|damage|melee|ranged|party|raid|main|off|accepted|confirmed|attending|"
    r"going|coming|signed(?: up)?|yes|in|late|roster|sign ?ups?|"
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?|today|tonight|tomorrow|night|evening|week|day|session"
)
_CHATTER = (
    r"o?k+|okay|lo+l|lmf?ao|rofl|(?:ha|he){2,}h?|xd|omg|brb|afk|gg|ty|thx|np|same|ditto|bump|yep|yeah|yup|yay|nope|"
    r"nah|sure|nice|cool|great|awesome|wow|oh|oops|hm+|hey|done|me|too|i|im|we|here|this|that|what|why|who|all|"
    r"everyone|good|luck|sounds|thank|you|see|cheers|please|welcome|hype|woo+|wait|agreed|tb[adc]|none|nobody|na"
)
_AWAY = (
    r"declined?|declines|absent|absences?|absentees?|unavailable|out|no|away|withdrawn|withdrawals?|cancell?ed|"
    r"dropped(?: out)?|drop ?outs?|apologies|"
    r"not (?:coming|attending|going|available)|can(?:no)?t (?:make it|come|attend)"
)
_UNSURE = r"maybes?|tentative|unsure|bench(?:ed)?|reserves?|backups?|stand ?by|subs|substitutes?|wait(?:ing)? ?list"
_HEADING = re.compile(rf"(?:(?:{_GROUP}|{_AWAY}|{_UNSURE}|{_TOTAL})(?: |$))+")
_COMMON = re.compile(rf"(?:(?:{_GROUP}|{_AWAY}|{_UNSURE}|{_TOTAL}|{_CHATTER})(?: |$))+")
_WITHDRAWAL = re.compile(
    r"(?i)\b(?:(?:can['’]?t|can ?not|won['’]?t|will not|unable to|not able to|not going to|not gonna|can no longer)"
    r"(?: be able to)? (?:make(?! up)|come|attend|join|be there|play tonight|do (?:it|this|tonight|\w+day))\b"
    r"(?!(?: it)? (?:until|till?|before|on time|for the start))|"
    r"(?:not|no longer) (?:coming|attending|available|joining)\b|"
    r"(?:drop|dropp(?:ing|ed)|drops|pull(?:ing|ed|s)?|bow(?:ing)?|sit(?:ting)?(?: this(?: one)?)?|count me) out\b|"
    r"(?:i['’]?m|am|is) (?:out|away|absent)\b(?! of)|(?:out|away|skipping) (?:this|tonight|today|for (?:this|to))|"
    r"withdraw(?:s|n|ing)?\b|withdrew\b|(?:have|has|need) to cancel|cancell?(?:ed|ing)\b|(?:take me off|remove me)\b)"
)
RETURN = re.compile(r"(?i)\b(?:back (?:in|on)|can (?:make it|come|attend)|count me in|i['’]?m (?:in|coming))\b")
_ATTENDANCE = re.compile(r"(?i)attend|coming|rsvp|\bstatus\b|\bgoing\b|joining|availab|make it|be there|\bpresent\b")


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+", names.fold(text[:200]).replace("'", "")))


def is_notice(text: str) -> bool:
    """Recognises a word such as `Reminder` or `Example`, which is no player's name even before a build."""
    return bool(_NOT_NAMES.search(text))


def is_total(text: str) -> bool:
    return bool(re.fullmatch(_TOTAL, _plain(text)))


def is_heading(text: str) -> bool:
    return _is_made_of(_HEADING, text)


def _is_made_of(words: re.Pattern[str], text: str) -> bool:
    plain = _plain(text)
    return plain.count(" ") < 6 and bool(words.fullmatch(plain))


def is_shaped_like_a_name(text: str) -> bool:
    """People write names with capitals, where their script has any, and sentences without."""
    words = text.split()
    is_cased = len(words) == 1 or not (words and (words[0][0].islower() or words[-1][0].islower()))
    return bool(_A_NAME.fullmatch(text)) and is_cased


def is_name(text: str) -> bool:
    return is_shaped_like_a_name(text) and not is_notice(text) and not _is_made_of(_COMMON, text)


def is_away_heading(text: str) -> bool:
    found = re.findall(rf"\b(?:{_AWAY}|{_UNSURE})\b", _plain(text))
    return bool(found) and (is_heading(text) or not {*found} <= {"no", "out"})  # Not "Out of character".


def withdrawal_start(text: str) -> int | None:
    return found.start() if (found := _WITHDRAWAL.search(text)) else None


def absence(text: str) -> str:
    """Returns the part of the text that says that its writer is not coming, or may not be."""
    for piece in re.split(r"[,;:.!|()\[\]]|\s[-–—]\s", text):
        if _WITHDRAWAL.search(piece) or re.fullmatch(rf"{_AWAY}|{_UNSURE}", _plain(piece)):
            return names.one_line(piece)[:60]
    return ""


def asks_attendance(question: str) -> bool:
    return bool(_ATTENDANCE.search(question) or re.fullmatch(_AWAY, _plain(question)))


def declines(question: str, answer: str) -> bool:
    plain = names.fold(answer)
    if is_away_heading(question) and len(question.split()) < 4:  # As in "Absent?", where yes means no.
        return plain in ("yes", "y", "true", "1", "x")
    if re.match(r"y(?:es)?\b", plain):
        return False
    return bool(re.match(r"(?:n|no|nope|false|0|not this \w+)(?:$|\s*[,.!(-])|[❌✗✘]", plain) or absence(answer))
