import re
from pathlib import Path

import rollkeeper
from rollkeeper import systems


def test_no_source_outside_a_systems_folder_names_it():
    """But for the one line that says which comes first."""
    root, found = Path(rollkeeper.__file__).parent, []
    for path in root.rglob("*.py"):
        others = "|".join(key for key in systems.available() if key not in path.relative_to(root).parts)
        named = re.compile(rf"(?<![a-z])(?:{others})(?![a-z])", re.IGNORECASE)
        found += [(path.name, line) for line in path.read_text(encoding="utf-8").splitlines() if named.search(line)]
    assert found == [("__init__.py", 'DEFAULT = "wanderer"')]
