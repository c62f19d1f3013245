"""Writing for the add-on: `MarkupEditor`, `IconField` and `TooltipCard`, which any view may use."""
