"""The one-folder app for Windows, macOS and Linux, from the installed wheel. release.py runs this."""

import re
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, CONF["specpath"])

import app_icon
import contents
import notices
import release

here, work, dist = (Path(CONF[key]) for key in ("specpath", "workpath", "distpath"))
wheel = metadata.distribution("rollkeeper")
numbers = re.match(r"\d+\.\d+\.\d+", wheel.version)[0]  # Windows and macOS take no "rc1".


def icon(suffix, convert):
    path = work / f"icon.{suffix}"
    path.write_bytes(convert(here.parent / "resources" / "icon.png"))
    return str(path)


def version_resource(name):
    from PyInstaller.utils.win32 import versioninfo as info

    four = (*map(int, numbers.split(".")), 0)
    strings = {
        "FileDescription": "Rollkeeper",  # The name in Task Manager.
        "FileVersion": wheel.version,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "Rollkeeper",
        "ProductVersion": wheel.version,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in strings.items()])
    language = info.VarStruct("Translation", [0x0409, 0x04B0])  # US English, Unicode.
    return info.VSVersionInfo(
        info.FixedFileInfo(four, four), [info.StringFileInfo([table]), info.VarFileInfo([language])]
    )


found = Analysis(
    [str(here / "entry.py")],
    # Much of chardet is compiled, which hides its imports. PyInstaller's hook adds its models and its mypyc library.
    hiddenimports=[*contents.modules(wheel.files), *collect_submodules("chardet")],
    datas=[
        # `--version` reads METADATA. The rest of its folder would name the machine that built it.
        *((file.locate(), file.parent) for file in wheel.files if "_data" in file.parts or file.name == "METADATA"),
        *collect_data_files("fonticon_mdi7"),
    ],
    excludes=contents.UNUSED_MODULES,
)
files = contents.without_unused_qt(found.binaries + found.datas, sys.platform)
if sys.platform == "linux":
    files = contents.without_desktop_libraries(files)
# The scripts bring in PyInstaller's notice, which also covers its program that starts Python.
(dist / release.NOTICES).write_text(notices.text([*found.scripts, *found.pure, *files]), encoding="utf-8")
code = PYZ(found.pure)


def program(name, **options):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":
    ico = icon("ico", app_icon.ico)
    programs = [
        program(name, console=console, icon=ico, version=version_resource(name))
        for name, console in (("Rollkeeper", False), ("rollkeeper-cli", True))
    ]
else:
    programs = [program("rollkeeper", console=sys.platform != "darwin")]
folder = COLLECT(*programs, files, name="Rollkeeper", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Rollkeeper.app",
        icon=icon("icns", app_icon.icns),
        bundle_identifier="app.rollkeeper.Rollkeeper",
        version=numbers,
        # The oldest that QtCore 6.12 is built for. An older Mac then says so, instead of crashing.
        info_plist={"CFBundleVersion": numbers, "LSMinimumSystemVersion": "14.4"},
    )
