"""What the library needs of this system to list its characters."""

from rollkeeper.core.model.character import Listing
from rollkeeper.systems.sonder import character, loadout

LISTING = Listing(character.SonderCharacter, character.problems, loadout.summary)
