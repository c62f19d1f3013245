"""What the library needs of this system to list its characters."""

from rollkeeper.core.model.character import Listing
from rollkeeper.systems.sonder import character

LISTING = Listing(character.SonderCharacter, character.problems, character.summary)
