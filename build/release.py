"""Builds the download for this system: the app, its archive and a checksum. The archive is tried before it is kept."""

import argparse
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

NOTICES = "THIRD-PARTY-NOTICES.txt"
MOST_BYTES_ON_LINUX = 140_000_000

_HERE = Path(__file__).resolve().parent
_MAC_PROGRAM = "Rollkeeper.app/Contents/MacOS/rollkeeper"
_SYSTEM, _SUFFIX, _WINDOW, _CONSOLE = {
    "win32": ("windows", "zip", "Rollkeeper.exe", "rollkeeper-cli.exe"),
    "darwin": ("macos", "zip", _MAC_PROGRAM, _MAC_PROGRAM),
    "linux": ("linux", "tar.gz", "rollkeeper", "rollkeeper"),
}[sys.platform]


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """Gives what the command prints. Its errors go straight to the terminal."""
    try:
        # On Windows, a windowed program that fails waits at a dialog.
        done = subprocess.run(command, cwd=cwd, env=env, stdout=subprocess.PIPE, check=True, timeout=900)
    except (OSError, subprocess.SubprocessError) as error:
        raise SystemExit(f"{Path(command[0]).name} failed: {error}") from error
    return done.stdout.decode("utf-8", "replace")


def _install_the_wheel(scratch: Path) -> Path:
    """Into a new environment, so that no development tool is frozen. Gives its Python."""
    checkout, pins, venv = _HERE.parent, scratch / "pins.txt", scratch / "venv"
    run("uv", "build", "-q", "--wheel", "--out-dir", scratch, checkout)
    run("uv", "export", "-q", "--project", checkout, "--no-dev", "--group", "freeze", "--no-emit-project", "-o", pins)
    run("uv", "venv", "-q", "--python", sys.executable, venv)
    run("uv", "pip", "install", "-q", "--python", venv, "-r", pins)
    run("uv", "pip", "install", "-q", "--python", venv, "--no-deps", *scratch.glob("*.whl"))
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _freeze(scratch: Path) -> Path:
    frozen = scratch / "frozen"
    folders = ("--distpath", frozen, "--workpath", scratch / "work")
    run(sys.executable, "-m", "PyInstaller", "--log-level", "WARN", *folders, _HERE / "rollkeeper.spec", cwd=scratch)
    app = frozen / "Rollkeeper"
    if sys.platform == "darwin":  # The bundle holds a copy of the folder.
        shutil.rmtree(app)
        app.mkdir()
        (frozen / "Rollkeeper.app").rename(app / "Rollkeeper.app")
    elif sys.platform == "linux":  # A Python built from source is mostly debugging symbols.
        run("strip", "--strip-debug", *app.glob("_internal/libpython*"), *app.glob("_internal/**/lib-dynload/*.so"))
    (frozen / NOTICES).rename(app / NOTICES)
    return app


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def pack(app: Path, archive: Path) -> None:
    if archive.name.endswith(".tar.gz"):
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(app, app.name, filter=_without_owner)
    elif sys.platform == "darwin":  # Python's zip would lose the links, and with them the signature.
        run("ditto", "-c", "-k", "--keepParent", app, archive)
    else:
        shutil.make_archive(str(archive.with_suffix("")), "zip", app.parent, app.name)


def unpack(archive: Path, folder: Path) -> None:
    folder.mkdir()
    if archive.name.endswith(".tar.gz"):
        run("tar", "-xzf", archive, "-C", folder)
    elif sys.platform == "darwin":
        run("ditto", "-x", "-k", archive, folder)
    else:
        shutil.unpack_archive(archive, folder)


def checked_size(app: Path, system: str) -> int:
    size = sum(path.lstat().st_size for path in app.rglob("*") if not path.is_dir())
    if system == "linux" and size >= MOST_BYTES_ON_LINUX:
        raise SystemExit(f"The app is {size / 1e6:.1f} MB unpacked. It must be under {MOST_BYTES_ON_LINUX / 1e6:.0f}.")
    return size


def write_checksum(archive: Path) -> None:
    with archive.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    # Bytes, because sha256sum takes a carriage return for part of the name.
    archive.with_name(f"{archive.name}.sha256").write_bytes(f"{digest}  {archive.name}\n".encode())


def _try_out(app: Path, folder: Path, wheel: metadata.Distribution) -> None:
    """Runs the app in `folder`, and expects of it every rule system that the wheel has."""
    folder.mkdir()
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "QT_", "LD_"))}
    env |= {"QT_QPA_PLATFORM": "offscreen", "ROLLKEEPER_HOME": str(folder / "home")}
    if sys.platform == "win32":  # The offscreen platform finds no fonts there by itself.
        env["QT_QPA_FONTDIR"] = os.path.expandvars(r"%WINDIR%\Fonts")

    def rollkeeper(*arguments: str | Path, program: str = _CONSOLE) -> str:
        return run(app / program, *arguments, cwd=folder, env=env)

    def as_the_wheel(*arguments: str | Path) -> bool:
        """Stops the build unless the app answers as the wheel does. It says whether the command succeeded."""
        ours, expected = (
            subprocess.run([*program, *arguments], cwd=folder, env=env, capture_output=True, check=False, timeout=900)
            for program in ([str(app / _CONSOLE)], [sys.executable, "-m", "rollkeeper"])
        )
        if (ours.returncode, ours.stdout) != (expected.returncode, expected.stdout) or (
            ours.returncode and ours.stderr != expected.stderr
        ):
            told = ours.stderr.decode("utf-8", "replace")
            raise SystemExit(f"The app's `{' '.join(map(str, arguments))}` is not the wheel's.\n{told}")
        return not ours.returncode

    if (said := rollkeeper("--version").strip()) != f"Rollkeeper {wheel.version}":
        raise SystemExit(f"The app gives its version as {said!r}.")

    package = Path(str(wheel.locate_file("rollkeeper")))
    forecasts = []
    for system in sorted(file.parent for file in package.glob("systems/*/system.py")):
        rollkeeper("odds", system.name, "--help")
        if (system / "tactics.py").exists():
            sample = min(package.glob(f"_data/profiles/{system.name}/*.rk"))
            script = shutil.copytree(sample.parent, folder / system.name) / sample.name
            forecast = ("forecast", script, "--battles", "20", "--seed", "1", "--json")
            # A sample that lacks its charts is refused, and the app must then name the same missing value.
            if as_the_wheel(*forecast):
                forecasts.append(system.name)

    # A workbook is read in a second process, and an old encoding by chardet's models. Freezing can lose either.
    (folder / "old.txt").write_bytes("Brénna - Assault, Heal\nJörg Müller - Heal\n".encode("cp1252"))
    for sign_ups in (_HERE.parent / "tests" / "fixtures" / "pastes" / "title-row.xlsx", folder / "old.txt"):
        if not as_the_wheel("signups", sign_ups, "--json"):
            raise SystemExit(f"The app refuses {sign_ups.name}.")

    rollkeeper("--smoke-test", "pictures", program=_WINDOW)
    pictures = len(list(folder.glob("pictures/*.png")))
    if not (pictures and forecasts):
        raise SystemExit(f"The app gave {pictures} pictures and {len(forecasts)} forecasts.")
    print(f"The smoke test drew {pictures} views. Forecasts match the wheel's: {', '.join(forecasts)}.")


def _release(scratch: Path, out: Path) -> None:
    wheel = metadata.distribution("rollkeeper")
    if not any("_data" in file.parts for file in wheel.files or ()):
        raise SystemExit("Rollkeeper is installed here as a link to its checkout. Only a wheel can be frozen.")
    app = _freeze(scratch)
    size = checked_size(app, _SYSTEM)
    machine = platform.machine().lower().replace("amd64", "x86_64")
    archive = scratch / f"Rollkeeper-{wheel.version}-{_SYSTEM}-{machine}.{_SUFFIX}"
    pack(app, archive)
    unpack(archive, downloads := scratch / "Björn's загрузки")  # Users' folders have such names.
    _try_out(downloads / app.name, scratch / "Élise's бои", wheel)

    out.mkdir(parents=True, exist_ok=True)
    if (out / app.name / NOTICES).exists():
        shutil.rmtree(out / app.name)
    shutil.move(app, out)
    write_checksum(kept := Path(shutil.copy(archive, out)))
    print(f"{kept.name}: {kept.stat().st_size / 1e6:.1f} MB, and {size / 1e6:.1f} MB unpacked.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=_HERE.parent / "dist", help="where to put them (default: dist)")
    parser.add_argument(
        "--installed", action="store_true", help="freeze the wheel that this Python has, with its PyInstaller"
    )
    arguments = parser.parse_args()
    out = arguments.out.resolve()
    if (app := out / "Rollkeeper").exists() and not (app / NOTICES).exists():
        raise SystemExit(f"{app} is in the way, and is not an earlier build.")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        if arguments.installed:
            _release(scratch, out)
        else:
            again: list[str | Path] = [_install_the_wheel(scratch), __file__, "--installed", "--out", out]
            sys.exit(subprocess.run(again, check=False).returncode)


if __name__ == "__main__":
    main()
