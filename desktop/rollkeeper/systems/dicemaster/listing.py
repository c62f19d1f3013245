"""What the library needs of this system to list its characters."""

from rollkeeper.core.model.character import Listing
from rollkeeper.systems.dicemaster import character

LISTING = Listing(character.DiceMasterCharacter, character.problems, character.summary)
