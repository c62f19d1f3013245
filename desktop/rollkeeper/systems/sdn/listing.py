"""What the library needs of this system to list its characters."""

from rollkeeper.core.model.character import Listing
from rollkeeper.systems.sdn import character

LISTING = Listing(character.SdnCharacter, character.problems, character.summary)
