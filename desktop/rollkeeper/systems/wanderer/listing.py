"""What the library needs of this system to list its characters."""

from rollkeeper.core.model.character import Listing
from rollkeeper.systems.wanderer import character

LISTING = Listing(character.WandererCharacter, character.problems, character.summary)
