"""The licence notices, made from what was really bundled. Anything without a notice stops the build."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from contents import Entry

_TEXTS = Path(__file__).parent / "licences"
_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE)([-._]\w+)?", re.IGNORECASE)
_MICROSOFT = re.compile(r"(vcruntime|msvcp|concrt)\d+.*\.dll", re.IGNORECASE)
_QT = {"pyside6_essentials", "shiboken6"}  # Their wheels hold no licence text.

Notice = tuple[str, str]


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace").strip()


def _python(libraries: list[str]) -> Notice:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    found = next((file for folder in folders for file in sorted(folder.glob("LICENSE*.txt"))), None)
    if found is None:
        raise SystemExit("This Python has no LICENSE.txt.")
    series = sysconfig.get_python_version()
    return f"Python {platform.python_version()}", (
        f"With its libraries: {', '.join(sorted(libraries)) or 'none apart'}.\n"
        f"The software that Python incorporates is credited at https://docs.python.org/{series}/license.html\n\n"
        + _read(found)
    )


def _crates(bill: Path) -> str:
    lines = (
        f"{crate['name']} {crate['version']} ({crate['licenses'][0]['expression']}) {crate.get('author', '')}".strip()
        for crate in json.loads(_read(bill))["components"]
        if crate.get("purl", "").startswith("pkg:cargo/") and crate.get("scope") != "excluded"
    )
    return "\n".join(("It is built with these Rust crates:", *lines))


def package_notice(package: metadata.Distribution) -> Notice:
    files = [Path(str(file.locate())) for file in package.files or ()]
    texts = [_read(file) for file in files if _LICENCE_FILE.fullmatch(file.name) and file.suffix != ".py"]
    if not texts:
        raise SystemExit(f"{package.name} is bundled, but has no licence file.")
    crates = [_crates(file) for file in files if file.name.endswith(".cyclonedx.json")]
    return f"{package.name} {package.version}", "\n\n".join(texts + crates)


def _debian_notice(library: Path) -> Notice:
    owner = ""
    if shutil.which("dpkg-query"):
        # By the last folder only, since dpkg may know /usr/lib as /lib.
        pattern = "*/" + "/".join(library.resolve().parts[-2:])
        owner = subprocess.run(["dpkg-query", "-S", pattern], check=False, capture_output=True, text=True).stdout
    package = owner.partition(":")[0]
    if not package:
        raise SystemExit(f"{library} is bundled, but its licence is not known. On Linux, build on Debian or Ubuntu.")
    text = _read(Path("/usr/share/doc", package, "copyright"))
    cited = sorted({Path(path) for path in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)})
    return f"{library.name} (from the package {package})", "\n\n".join([text, *map(_read, filter(Path.exists, cited))])


def _notices(entries: Iterable[Entry]) -> Iterator[Notice]:
    owners = {Path(str(file.locate())): each.name for each in metadata.distributions() for file in each.files or ()}
    packages, libraries = set(), set()
    for _, source, kind in entries:
        if owner := owners.get(Path(source)):
            packages.add(owner)
        if kind == "BINARY" and (not owner or _MICROSOFT.fullmatch(Path(source).name)):
            libraries.add(Path(source))
    microsoft = {each for each in libraries if _MICROSOFT.fullmatch(each.name)}
    prefix = Path(sys.base_prefix).resolve()
    pythons = {
        each
        for each in libraries - microsoft
        if each.name.startswith("libpython") or (prefix != Path("/usr") and each.resolve().is_relative_to(prefix))
    }

    qt = metadata.version("PySide6-Essentials")
    yield f"Qt, PySide6 and Shiboken6 {qt}", _read(_TEXTS / "Qt.txt").format(version=qt, series=qt.rpartition(".")[0])
    if sys.platform == "linux":
        yield "ICU, which comes with Qt", _read(_TEXTS / "ICU.txt")
    yield _python([each.name for each in pythons])
    for name in sorted(packages - {"rollkeeper"}, key=str.lower):
        if name.lower().replace("-", "_") not in _QT:
            yield package_notice(metadata.distribution(name))
    yield from map(_debian_notice, sorted(libraries - microsoft - pythons))
    if microsoft:
        names = ", ".join(sorted({each.name.lower() for each in microsoft}))
        yield "Microsoft Visual C++ runtime", f"{names}\nCopyright Microsoft Corporation. They come with Python and Qt."
    yield "GNU Lesser General Public License 3", _read(_TEXTS / "LGPL-3.txt")
    yield "GNU General Public License 3, to which the Lesser one refers", _read(_TEXTS / "GPL-3.txt")
    yield "Apache License 2.0, for the icon font and others above", _read(_TEXTS / "Apache-2.0.txt")


def text(entries: Iterable[Entry]) -> str:
    notices = list(_notices(entries))
    opening = "Rollkeeper comes with this software by others. These terms are for it, not for Rollkeeper itself.\n\n"
    listing = "".join(f"  {title}\n" for title, _ in notices)
    return opening + listing + "".join(f"\n\n{'=' * 79}\n{title}\n{'=' * 79}\n\n{body}\n" for title, body in notices)
