"""What the library needs of this system to list its characters."""

from rollkeeper.core.model.character import Listing
from rollkeeper.systems.sentius import character

LISTING = Listing(character.SentiusCharacter, character.problems, character.summary)
