"""What the library needs of this system to list its characters."""

from rollkeeper.core.model.character import Listing
from rollkeeper.systems.jorunis import character, creation

LISTING = Listing(character.JorunisCharacter, creation.problems, character.summary)
