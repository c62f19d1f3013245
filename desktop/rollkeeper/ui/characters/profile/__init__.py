"""The editors for every part of a DiceMaster profile. `kinds.py` lists the fields, and `view.py` is the whole."""
