"""The engine that every rule system runs on. It does no I/O of its own during play and never imports Qt."""
