import re
from pathlib import Path

import rollkeeper
from rollkeeper import systems


def _pattern(key):
    """The add-on shares its name with the free-form system, so only that system's key and folder count.

    The name of the add-on's own folder is let through too.
    """
    if key == systems.free_form():
        return rf"(?<!\.name\.lower\(\) == )[\"']{key}[\"']|(?:systems|profiles|resources)(?:[./]| import ){key}"
    return rf"(?i:(?<![a-z]){key}(?![a-z]))"


def test_no_source_outside_a_systems_folder_names_it():
    """But for the one line that says which comes first."""
    root, found = Path(rollkeeper.__file__).parent, []
    for path in root.rglob("*.py"):
        others = [key for key in systems.available() if key not in path.relative_to(root).parts]
        named = re.compile("|".join(map(_pattern, others)))
        found += [(path.name, line) for line in path.read_text(encoding="utf-8").splitlines() if named.search(line)]
    assert found == [("__init__.py", 'DEFAULT = "wanderer"')]
