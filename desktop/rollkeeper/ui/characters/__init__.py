"""The Characters page: the library, the builder and the ways into DiceMaster."""
