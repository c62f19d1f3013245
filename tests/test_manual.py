"""The manual's links lead somewhere, and it names every command and flag."""

import re
from pathlib import Path

import pytest

import manual_pictures
from rollkeeper import systems
from rollkeeper.cli import arguments
from rollkeeper.core.commands import verbs

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def links_in(page):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", text_of(page)) if "://" not in link]


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)$", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def help_for(capsys, *words):
    with pytest.raises(SystemExit):
        arguments.parse([*words, "--help"])
    return capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_picture_is_there(page):
    for link in links_in(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.is_file(), link
        assert not anchor or anchor in anchors_in(target), link


def test_the_index_lists_every_page():
    assert {page.name for page in DOCS.glob("*.md")} - set(links_in(DOCS / "README.md")) == {"README.md"}


def test_every_picture_can_be_made_again():
    shown = {Path(link).stem for page in PAGES for link in links_in(page) if "pictures/" in link}
    assert shown == set(manual_pictures.VIEWS)


@pytest.mark.parametrize("key", systems.available())
def test_every_battle_command_is_listed(key):
    listed = set(re.findall(r"`([a-z-]+)[ `]", text_of(DOCS / "commands.md")))
    assert set(verbs.verbs_of(systems.load(key))) - listed == set()


def test_every_subcommand_is_listed_with_its_flags(capsys):
    lines = text_of(DOCS / "commands.md").splitlines()
    subcommands = re.findall(r"^ {4}([a-z]+) ", help_for(capsys), re.MULTILINE)
    assert "export" in subcommands
    for name in subcommands:
        rows = " ".join(line for line in lines if line.startswith(f"| `rollkeeper {name} "))
        flags = set(re.findall(r"--[a-z-]+", help_for(capsys, name))) - {"--help"}
        assert rows, name
        assert [flag for flag in flags if flag not in rows] == [], name


@pytest.mark.parametrize("key", systems.available())
def test_every_flag_of_odds_is_listed(key):
    [row] = [line for line in text_of(DOCS / "commands.md").splitlines() if line.startswith(f"| `{key}` |")]
    assert [option.key for option in systems.odds_form(key).options if f"`--{option.key}`" not in row] == []
