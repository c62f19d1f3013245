"""The command language, which the command bar and scripts share."""
