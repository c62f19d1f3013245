import sys
from importlib import metadata

import pytest
from PySide6.QtGui import QImageReader

import app_icon
import notices
import release
from rollkeeper.core.common.bundled import bundled


def test_an_app_at_the_limit_is_refused_on_linux(tmp_path, monkeypatch):
    monkeypatch.setattr(release, "MOST_BYTES_ON_LINUX", 10)
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "library").write_bytes(bytes(9))
    assert release.checked_size(tmp_path, "linux") == 9
    (tmp_path / "program").write_bytes(bytes(1))
    with pytest.raises(SystemExit, match="must be under"):
        release.checked_size(tmp_path, "linux")


def test_the_checksum_is_as_sha256sum_writes_it(tmp_path):
    (tmp_path / "app.tar.gz").write_bytes(b"abc")
    release.write_checksum(tmp_path / "app.tar.gz")
    line = b"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  app.tar.gz\n"
    assert (tmp_path / "app.tar.gz.sha256").read_bytes() == line


def test_a_command_that_fails_stops_the_build():
    with pytest.raises(SystemExit, match="exit status 3"):
        release.run(sys.executable, "-c", "raise SystemExit(3)")


def test_a_folder_that_is_not_a_build_is_never_replaced(tmp_path, monkeypatch):
    (tmp_path / "Rollkeeper").mkdir()
    monkeypatch.setattr(sys, "argv", ["release.py", "--out", str(tmp_path)])
    with pytest.raises(SystemExit, match="in the way"):
        release.main()


@pytest.mark.parametrize(("suffix", "ends"), [("ico", (16, 256)), ("icns", (32, 512))])
def test_qt_reads_the_icon_at_every_size(tmp_path, qapp, suffix, ends):
    (file := tmp_path / f"icon.{suffix}").write_bytes(getattr(app_icon, suffix)(bundled("resources", "icon.png")))
    reader = QImageReader(str(file))
    widths = [reader.read().width() for index in range(reader.imageCount()) if reader.jumpToImage(index)]
    assert (min(widths), max(widths)) == ends


def test_notices_cover_what_is_bundled_and_no_more():
    font = next(file for file in metadata.files("fonticon-materialdesignicons7") if file.suffix == ".ttf")
    text = notices.text([(str(font), str(font.locate()), "DATA")])
    for words in ("Pictogrammers", "GNU LESSER GENERAL PUBLIC LICENSE", "PYTHON SOFTWARE FOUNDATION", "replace them"):
        assert words in text
    assert "pydantic" not in text


def test_a_library_of_unknown_licence_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match="licence is not known"):
        notices.text([("libstray.so", str(tmp_path / "libstray.so"), "BINARY")])


def test_a_package_without_a_licence_stops_the_build(tmp_path):
    (tmp_path / "METADATA").write_text("Name: stray\nVersion: 1\n", encoding="utf-8")
    with pytest.raises(SystemExit, match="stray is bundled, but has no licence"):
        notices.package_notice(metadata.Distribution.at(tmp_path))


@pytest.mark.parametrize("name", ["chardet", "jinja2", "markupsafe", "psutil", "python_calamine"])
def test_a_bundled_library_brings_its_licence(name):
    package = metadata.distribution(name)
    module = package.locate_file(f"{name}/__init__.py")
    text = notices.text([(name, str(module), "PYMODULE")])
    assert f"\n{package.name} {package.version}\n" in text
