"""The game and the DiceMaster add-on. It sees characters only as export sheets."""
