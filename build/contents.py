"""What goes into the app: all of Rollkeeper, and only what it uses of everything else."""

import re
import subprocess
from collections.abc import Callable, Iterable
from fnmatch import fnmatch
from pathlib import PurePath, PurePosixPath

Entry = tuple[str, str, str]  # PyInstaller's: the place in the app, the source or a link's target, and the kind.

QT_MODULES = {"Core", "Gui", "Widgets", "PrintSupport"}
# What those and the plugins link to. Svg draws the title bar on GNOME's Wayland.
_QT_LIBRARIES = QT_MODULES | {"DBus", "XcbQpa", "WaylandClient", "Svg"}
# PNG and PDF are built into QtGui, and so is printing on Windows and macOS.
_PORTRAITS = {"qjpeg", "qwebp", "qgif"}
QT_PLUGINS = {
    "win32": {"qwindows", "qoffscreen", "qtga", "qmodernwindowsstyle", *_PORTRAITS},
    "darwin": {"qcocoa", "qoffscreen", "qtga", "qmacstyle", *_PORTRAITS},
    "linux": {
        *("qxcb", "qwayland", "qoffscreen"),
        *("xdg-shell", "adwaita", "bradient"),  # Wayland's windows and title bars.
        *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
        *("qgtk3", "qxdgdesktopportal"),  # The desktop's own file dialogs.
        "cupsprintersupport",
        "qtga",  # DiceMaster's own icons.
        *_PORTRAITS,
    },
}
UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "ssl", "_ssl"),
    "_hashlib",  # It brings OpenSSL; hashlib has SHA-256 without it.
    *("readline", "curses", "tkinter", "bz2", "_bz2", "lzma", "_lzma", "pydoc", "unittest"),
    *("setuptools", "pkg_resources", "pydantic.mypy"),
]
# Windows 10 has its own C runtime and ICU, and widgets need no software OpenGL.
_UNUSED_FILES = ("*/translations/*", "*opengl32sw.dll", "api-ms-win-*", "ucrtbase.dll", "icu*.dll")
# Every Linux desktop has these, and an older copy would clash with its drivers, fonts or themes.
# GTK and CUPS may be absent: Qt then does without their plugins.
_FROM_THE_DESKTOP = re.compile(
    r"ld-linux.*|lib(c|m|dl|rt|util|pthread|gcc_s|stdc\+\+|z|zstd|E?GL|X11|X11-xcb|xcb|wayland-\w+|fontconfig|freetype"
    r"|dbus-1|(glib|gthread|gobject|gio|gdk_pixbuf)-2\.0|g[dt]k-3|(pango|pangocairo|atk)-1\.0|cairo|cairo-gobject"
    r"|harfbuzz|cups)\.so.*"
)


def modules(files: Iterable[PurePath]) -> list[str]:
    """Every module among a wheel's files. Systems and pages load by name, where PyInstaller cannot see them."""
    sources = (file.with_suffix("").parts for file in files if file.suffix == ".py" and "_data" not in file.parts)
    return [".".join(parts).removesuffix(".__init__") for parts in sources]


def _place(path: str) -> PurePosixPath:
    return PurePosixPath(path.replace("\\", "/"))


def _plugin(path: str) -> str | None:
    place = _place(path)
    return place.stem.removeprefix("lib") if {"PySide6", "plugins"} <= set(place.parts) else None


def _is_used(path: str, platform: str) -> bool:
    if plugin := _plugin(path):
        return plugin in QT_PLUGINS[platform]
    if library := re.search(r"Qt6?(\w+)\.(so|dll|framework)", path):
        return library[1] in _QT_LIBRARIES
    return not any(fnmatch(str(_place(path)).lower(), pattern) for pattern in _UNUSED_FILES)


def without_unused_qt(entries: Iterable[Entry], platform: str) -> list[Entry]:
    kept = [
        (place, source, kind)
        for place, source, kind in entries
        if _place(place).parts[0] == "rollkeeper"
        or (_is_used(place, platform) and (kind != "SYMLINK" or _is_used(source, platform)))
    ]
    if missing := QT_PLUGINS[platform] - {_plugin(place) for place, _, _ in kept}:
        raise SystemExit(f"These Qt plugins were not found: {', '.join(sorted(missing))}.")
    return kept


def _linked_to(binary: str) -> list[str]:
    headers = subprocess.run(["objdump", "-p", binary], check=True, capture_output=True, text=True).stdout
    return re.findall(r"^\s+NEEDED\s+(\S+)", headers, re.MULTILINE)


def without_desktop_libraries(entries: list[Entry], linked_to: Callable[[str], list[str]] = _linked_to) -> list[Entry]:
    """For Linux. Keeps a library only if something that is kept links to it and a desktop may lack it."""
    binaries = {_place(place).name: source for place, source, kind in entries if kind == "BINARY"}
    waiting = [
        source
        for place, source, kind in entries
        if kind == "EXTENSION" or _plugin(place) or (kind == "BINARY" and place.startswith("libpython"))
    ]
    reached = set(waiting)
    while waiting:
        for name in linked_to(user := waiting.pop()):
            if _FROM_THE_DESKTOP.fullmatch(name):
                continue
            if name not in binaries:
                raise SystemExit(f"{_place(user).name} needs {name}. Install it, so that it can be bundled.")
            if binaries[name] not in reached:
                reached.add(binaries[name])
                waiting.append(binaries[name])
    dropped = {name for name, source in binaries.items() if source not in reached}
    return [entry for entry in entries if _place(entry[0]).name not in dropped]
