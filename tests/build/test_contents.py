import re
from pathlib import Path, PurePosixPath

import pytest

import contents
import rollkeeper

QT = "PySide6/Qt"


def binaries(*places):
    return [(place, f"/from/{place}", "BINARY") for place in places]


def plugins(platform, pattern):
    return binaries(*(pattern.format(name) for name in contents.QT_PLUGINS[platform]))


def test_a_new_system_is_collected_without_being_named():
    files = ["systems/new/__init__.py", "systems/new/views.py", "_data/resources/tool.py", "py.typed"]
    found = contents.modules(PurePosixPath("rollkeeper", file) for file in files)
    assert found == ["rollkeeper.systems.new", "rollkeeper.systems.new.views"]


def test_nothing_that_the_app_imports_is_left_out():
    source = "\n".join(file.read_text("utf-8") for file in Path(rollkeeper.__file__).parent.rglob("*.py"))
    imported = set(re.findall(r"^\s*(?:from|import) ([\w.]+)", source, re.MULTILINE))
    assert {name.removeprefix("PySide6.Qt") for name in imported if "PySide6" in name} == contents.QT_MODULES
    assert not imported & set(contents.UNUSED_MODULES)


def test_unused_qt_goes_on_linux_with_its_links():
    used = plugins("linux", QT + "/plugins/any/lib{}.so") + binaries(f"{QT}/lib/libQt6Gui.so.6", f"{QT}Gui.abi3.so")
    used += [("rollkeeper/_data/resources/translations/de.toml", "/from/de.toml", "DATA")]
    unused = binaries(f"{QT}/plugins/platforms/libqvnc.so", f"{QT}/lib/libQt6Qml.so.6", f"{QT}/translations/qt_de.qm")
    unused += [("libQt6Qml.so.6", f"{QT}/lib/libQt6Qml.so.6", "SYMLINK")]
    assert contents.without_unused_qt(used + unused, "linux") == used


def test_unused_qt_goes_on_windows():
    used = plugins("win32", r"PySide6\plugins\any\{}.dll") + binaries(r"PySide6\Qt6Gui.dll", r"PySide6\QtGui.pyd")
    unused = binaries(r"PySide6\Qt6Quick.dll", r"PySide6\opengl32sw.dll", r"PySide6\translations\qt_de.qm")
    assert contents.without_unused_qt(used + unused, "win32") == used


def test_a_macos_framework_stays_or_goes_whole():
    def framework(name):
        folder = f"{QT}/lib/{name}.framework"
        return [
            *binaries(f"{folder}/Versions/A/{name}"),
            (f"{folder}/Versions/A/Resources/Info.plist", "/from/Info.plist", "DATA"),
            (f"{folder}/Versions/Current", "A", "SYMLINK"),
            (name, f"{folder}/Versions/A/{name}", "SYMLINK"),
        ]

    used = plugins("darwin", QT + "/plugins/any/lib{}.dylib") + framework("QtGui")
    assert contents.without_unused_qt(used + framework("QtQuick"), "darwin") == used


def test_a_missing_plugin_stops_the_build():
    found = [entry for entry in plugins("linux", QT + "/plugins/any/lib{}.so") if "qwayland" not in entry[0]]
    with pytest.raises(SystemExit, match="not found: qwayland"):
        contents.without_unused_qt(found, "linux")


def linked_to(binary):
    links = {
        "libqxcb.so": ["libxcb-cursor.so.0", "libstdc++.so.6", "libfontconfig.so.1"],
        "libxcb-cursor.so.0": ["libxcb-image.so.0"],
        "libfontconfig.so.1": ["libexpat.so.1"],
    }
    return links.get(PurePosixPath(binary).name, [])


def test_only_libraries_that_a_desktop_may_lack_are_carried():
    carried = binaries(f"{QT}/plugins/platforms/libqxcb.so", "libxcb-cursor.so.0", "libxcb-image.so.0", "libpython3.so")
    others = binaries("libstdc++.so.6", "libfontconfig.so.1", "libexpat.so.1")
    assert contents.without_desktop_libraries(carried + others, linked_to) == carried


def test_a_library_that_the_building_machine_lacks_stops_the_build():
    with pytest.raises(SystemExit, match=r"libqxcb\.so needs libxcb-cursor"):
        contents.without_desktop_libraries(binaries(f"{QT}/plugins/platforms/libqxcb.so"), linked_to)
