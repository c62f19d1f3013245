"""The raid, as Link read it, as a party. Whoever has not answered still plays, and a second reading only updates."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rollkeeper import systems
from rollkeeper.app.host import game_names, sign_ups
from rollkeeper.app.host.sign_ups import SignUp
from rollkeeper.app.library import importing
from rollkeeper.app.library.library import Library
from rollkeeper.core.common import names
from rollkeeper.core.model.character import Character
from rollkeeper.core.model.data import Combatant
from rollkeeper.core.model.events import Recorded
from rollkeeper.core.model.state import State
from rollkeeper.core.play import roster
from rollkeeper.core.ruleset.system import Context, Events, RuleSystem
from rollkeeper.wow import link_copy
from rollkeeper.wow.link_copy import Member

_BUILDS = "link-builds"  # This record holds a fingerprint of each build that was taken.
_NO_ANSWER = "Their DiceMaster has not answered."
_WHY_NO_SHEET = {
    "partial": "Only part of their sheet has arrived.",
    "offline": "They are offline.",
    "realm": "DiceMaster cannot ask another realm.",
    "namesake": "DiceMaster cannot tell them from their namesake.",
    "no-dicemaster": "Your DiceMaster is not loaded.",
}


@dataclass(slots=True)
class Raider:
    member: Member
    sign_up: SignUp
    present: int | None = None  # They are this combatant already.

    @property
    def has_answered(self) -> bool:
        return self.member.answer == "answered"


def _fingerprint(member: Member) -> int:
    return zlib.crc32(ascii((member.name, member.fields["traits"], member.fields["skills"])).encode())


def _build(member: Member, system: RuleSystem) -> tuple[Character | None, list[str]]:
    """Returns the member's character, if they have one for this system, and what is wrong."""
    if member.answer != "answered":
        return None, [_WHY_NO_SHEET.get(member.answer, _NO_ANSWER)]
    sheet = member.sheet()
    if system.characters.model.is_free_form:
        return importing.read_as(sheet, system)[0], []
    recognised, adopted = importing.adopt_profile(sheet), system.characters.adopt(sheet, None)
    if recognised is not None and recognised.slots > adopted.slots:
        return None, [f"The build is for {systems.title(recognised.character.system)}."]
    if not (adopted.slots or adopted.skills):
        return None, [f"Their DiceMaster has no {system.title} build."]
    unknown = names.listing(adopted.unrecognised)
    return adopted.character, [f"Not recognised: {unknown}."] if unknown else []


def _present(state: State, member: Member, members: Sequence[Member]) -> Combatant | None:
    players = [c for c in state.combatants.values() if c.is_player]
    has_namesake = sum(each.name == member.name for each in members) > 1
    for c in players:
        name, realm = game_names.in_the_game(state, c)
        realm = names.squash(realm)
        is_theirs = realm == names.squash(member.realm) if realm else member.whose != "away" or not has_namesake
        if is_theirs and names.fold(name) == names.fold(member.name):
            return c
    # A sign-up list often gives roleplay names.
    if member.roleplay_name in _clear_roleplay_names(members):
        return next((c for c in players if names.fold(c.name) == names.fold(member.roleplay_name)), None)
    return None


def _clear_roleplay_names(members: Sequence[Member]) -> set[str]:
    """Leaves out any that could mean two people."""
    used = Counter(names.fold(name) for each in members for name in (each.name, each.roleplay_name))
    return {each.roleplay_name for each in members if each.roleplay_name and used[names.fold(each.roleplay_name)] == 1}


def _sign_up(line: int, member: Member, system: RuleSystem, library: Library, present: Combatant | None) -> SignUp:
    # The game, too, writes the realm of those who are from another.
    name = f"{member.name}-{member.realm.replace(' ', '')}" if member.whose == "away" else member.name
    character, flags = _build(member, system)
    found, known = SignUp(line, name, name, character, flags), library.named(member.name, system.key)
    if present is not None:
        found.name = present.name
        found.wanted = character is not None and system.characters.battle_sheet(character) != present.sheet
        found.remarks = ["Already here, with another build." if found.wanted else "Already here."]
    elif member.whose == "host":
        found.wanted, found.remarks = False, ["This is you."]
    elif character is None and known and names.squash(known.realm) in ("", names.squash(member.realm)):
        found.character, found.remarks = known, ["The build is from your library."]
    if found.character is not None:
        found.flags += [p.message for p in system.characters.problems(found.character) if p.severity == "illegal"]
    return found


def read(text: str, system: RuleSystem, library: Library, state: State) -> list[Raider]:
    members = link_copy.read_raid(text)
    raiders = []
    for line, member in enumerate(members, 1):
        present = _present(state, member, members)
        sign_up = _sign_up(line, member, system, library, present)
        # If nothing has changed in the game, any difference is the host's own doing, and stays.
        if present is not None and state.records.get(_BUILDS, {}).get(member.name) == _fingerprint(member):
            sign_up.wanted, sign_up.remarks = False, ["Already here."]
        raiders.append(Raider(member, sign_up, present.id if present else None))
    return raiders


def _note(state: State, key: str, entries: Mapping[str, object]) -> Events:
    known = state.records.get(key, {})
    if {**known, **entries} != known:
        yield Recorded(key, {**known, **entries})


def take(context: Context, ticked: Sequence[Raider], everyone: Sequence[Raider]) -> Events:
    state = context.state
    if new := [each.sign_up for each in ticked if each.present is None]:
        yield from sign_ups.add(context, new)
    for each in ticked:
        if each.present is not None and (character := each.sign_up.character) is not None:
            yield from roster.change_build(context, each.present, character, " ".join(each.sign_up.flags))
    members = [each.member for each in everyone]
    playing = {str(c.id): member for member in members if (c := _present(state, member, members))}
    yield from _note(state, game_names.RECORD, {who: [member.name, member.realm] for who, member in playing.items()})
    taken = {each.member.name: _fingerprint(each.member) for each in ticked if each.has_answered}
    yield from _note(state, _BUILDS, taken)


def other_names(state: State, raiders: Sequence[Raider]) -> dict[str, str]:
    """Maps the names under which chat may show a player to their name on the board."""
    members, found = [each.member for each in raiders], dict[str, str]()
    for member in members:
        if player := _present(state, member, members):
            own = {member.roleplay_name} & _clear_roleplay_names(members)
            if names.fold(player.name.partition("-")[0]) != names.fold(member.name):
                own.add(member.name)
            found |= dict.fromkeys(own - {player.name}, player.name)
    return found
