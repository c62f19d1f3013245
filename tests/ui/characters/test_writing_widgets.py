import struct

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from rollkeeper.ui.characters.writing.game_icons import supply_icons
from rollkeeper.widgets.writing.editor import MarkupEditor
from rollkeeper.widgets.writing.icon_field import IconField, IconSearch
from rollkeeper.widgets.writing.icon_library import library
from rollkeeper.widgets.writing.tooltip import Line, TooltipCard

NAMES = """os.exit()
db_icons_id = {11,22,33}
db_icons_name = {"mock_axe","mock_sword_01","mock_sword_odd "}
db_music_name = {"sword_song"}
"""
OWN = "Interface/AddOns/DiceMaster/Icons/Red_Sword"


@pytest.fixture
def show(qtbot):
    def shown(widget):
        qtbot.addWidget(widget)
        widget.show()
        qtbot.waitUntil(lambda: not library().is_reading)
        return widget

    yield shown
    library().supply(None)


@pytest.fixture
def add_on(tmp_path, open_workspace):
    folder = tmp_path / "World of Warcraft/_retail_/Interface/AddOns/DiceMaster"
    (folder / "Libs/LibRPMedia").mkdir(parents=True)
    (folder / "Libs/LibRPMedia/LibRPMediaData_Mainline.lua").write_text(NAMES, "utf-8-sig", newline="\r\n")
    (folder / "Icons").mkdir()
    header = struct.pack("<3B9x2H2B", 0, 0, 2, 2, 2, 32, 8)
    (folder / "Icons/Red_Sword.tga").write_bytes(header + b"\0\0\xff\xff" * 4 + bytes(8) + b"TRUEVISION-XFILE.\0")
    workspace = open_workspace()
    workspace.settings.game_folder.set(str(folder))
    supply_icons(workspace)


def heard(widget):
    said = []
    widget.edited.connect(said.append)
    return said


@pytest.mark.usefixtures("add_on")
def test_an_icon_is_found_and_picked_from_the_keyboard(qtbot, show):
    field = show(IconField())
    said = heard(field)
    qtbot.keyClicks(field.line, "SWORD")
    qtbot.keyClick(field.line, Qt.Key.Key_Down)
    search = field.findChild(IconSearch)
    assert search.list.model().stringList() == [OWN, "Interface/Icons/mock_sword_01", "Interface/Icons/mock_sword_odd "]
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(search.words, key)
    assert said[-1] == field.value == "Interface/Icons/mock_sword_odd "
    assert field.short_value == "33"
    assert library().picture(OWN.upper()).pixelColor(0, 0).name() == "#ff0000"


@pytest.mark.usefixtures("add_on")
@pytest.mark.parametrize(
    ("icon", "warning"),
    [
        ("mock_sowrd", 'no icon "mock_sowrd"'),
        (99, "file id 99"),
        ("red_sword", OWN),
        (OWN + "s", 'no picture "Red_Swords"'),
        *((known, "") for known in (22, "", "Interface\\ICONS\\Mock_Axe.blp", OWN, "Interface/Buttons/other")),
    ],
)
def test_only_an_icon_that_does_not_exist_gets_a_warning(show, icon, warning):
    field = show(IconField())
    said = heard(field)
    field.show_icon(icon)
    assert (warning in field.warning.text(), field.warning.isVisible(), said) == (True, bool(warning), [])


def test_without_the_game_a_typed_name_is_taken_unchecked(qtbot, show, open_workspace):
    supply_icons(open_workspace())
    field = show(IconField())
    field.open_search()
    search = field.findChild(IconSearch)
    qtbot.waitUntil(lambda: "not found" in search.note.text())
    assert search.find_game.isVisible()
    qtbot.keyClicks(search.words, "any_name\r")
    assert (field.value, field.warning.text()) == ("Interface/Icons/any_name", "")


@pytest.mark.parametrize(
    ("markup", "tool", "item", "text"),
    [
        ("trait", "Colour", "Red", "<color=FF2020>🗡 a</color>"),
        ("trait", "Secret", "Secret 2", "<secret2>🗡 a</secret2>"),
        ("book", "Colour", "Red", "{color:FF2020}🗡 a{/color}"),
        ("book", "Heading", "Large heading, centred", "{h1:c}🗡 a{/h1}"),
    ],
)
def test_the_toolbar_wraps_the_selection_in_one_step(show, markup, tool, item, text):
    editor = show(MarkupEditor("Text", 99, markup, preview=True))
    editor.show_text("🗡 a")
    said = heard(editor)
    editor.box.selectAll()
    menu = editor.tools[tool].menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text() == item).trigger()
    assert (said, editor.preview.shown.removeprefix("Secret! ")) == ([text], "🗡 a")
    editor.box.undo()
    assert editor.text == "🗡 a"


def test_the_large_window_writes_through_and_too_long_a_text_is_kept(qtbot, show):
    editor = show(MarkupEditor("Text", 5, exported=True))
    editor.show_text("a\N{NO-BREAK SPACE}")
    said = heard(editor)
    editor.tools["Larger"].click()
    dialog = editor.findChild(QDialog)
    qtbot.keyClicks(dialog.findChild(MarkupEditor).box, "b|cd")
    dialog.reject()
    assert said[-1] == editor.text == "a\N{NO-BREAK SPACE}b|cd"
    assert (editor.count.text(), "2 over" in editor.warning.text()) == ("7 / 5 letters", True)


def test_a_tooltip_keeps_html_as_text(show):
    card = show(TooltipCard())
    lines = ["<i>one</i>", Line("a<BR>b", "<u>", markup="item")]
    card.show_tooltip("<b>Axe</b>", lines, '<img src="x"> <color=FF0000>red</color> |cFF00FF00a||b|r')
    assert card.shown.split() == ["<b>Axe</b>", "<i>one</i>", "a", "b", "<u>", "<img", 'src="x">', "red", "a|b"]
