"""The command language that the command bar and scripts share."""
