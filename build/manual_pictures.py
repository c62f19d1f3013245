"""Makes the manual's pictures again from the smoke test. Lossless WebP is a third of the size of PNG."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PySide6.QtGui import QImage

VIEWS = ("battle", "builder", "phase", "dicemaster-roll-tables")
_PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"
_LOSSLESS = 100


def copy_pictures(folder: Path) -> None:
    for view in VIEWS:
        if not QImage(str(folder / f"{view}.png")).save(str(_PICTURES / f"{view}.webp"), quality=_LOSSLESS):
            raise SystemExit(f"The picture of {view} could not be made.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        subprocess.run([sys.executable, "-m", "rollkeeper", "--smoke-test", scratch], env=offscreen, check=True)
        copy_pictures(Path(scratch))
