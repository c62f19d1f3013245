"""`rollkeeper link`: putting our add-on into the game."""

import os
from pathlib import Path

from rollkeeper.core.common.errors import InputError
from rollkeeper.wow import installs, link


def install_link(folder: Path) -> int:
    if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir can raise)
        raise InputError(f"{folder}: is not a folder. Give the folder of one client, such as _retail_.")
    flavour = installs.Flavour(folder.resolve())
    if not os.path.isdir(installs.inside(folder, "Interface")):  # noqa: PTH112
        nearby = installs.near(flavour.folder)
        if flavour in nearby:
            raise InputError(f"{folder}: has no Interface folder. Start the game once, and try again.")
        choices = " or ".join(str(each.folder) for each in nearby)
        raise InputError(f"{folder}: has no Interface folder, so it is not one client's folder. Give {choices}.")
    done = "Updated" if flavour.has_add_on(link.NAME) else "Installed"
    link.install(flavour)
    print(f"{done} Rollkeeper Link in {link.folder(flavour)}. Restart the game or type /reload, then /rollkeeper.")
    return 0
