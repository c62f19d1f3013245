import pytest
from PySide6.QtGui import QTextDocument

from rollkeeper.core.model.export_sheet import ExportSheet, Slot
from rollkeeper.core.model.markup import Reading, without_markup
from rollkeeper.share import html
from rollkeeper.widgets.writing.tooltip import slot_tooltip

SLOT = Slot("<u>Hex", "<color=00FF00>Go</color> <secret1>now +1</secret1> <b>a|rb</b>", "The rule.", "", None)


def as_read(page):
    document = QTextDocument()
    document.setHtml(page)
    return document.toPlainText()


def test_the_printout_and_the_panel_show_markup_and_keep_html_as_text(qtbot):
    page, tip = html.printed_sheet(ExportSheet("Aria", "", (SLOT,), ()), ""), slot_tooltip(SLOT)
    for shown in (page, tip):
        assert "<u>Hex\n" in as_read(shown)
        assert "Go Secret! now +1 <b>a|rb</b>\nThe rule." in as_read(shown)
    assert ('#00b200">Go<' in page, '#00ff00">Go<' in tip) == (True, True)


def test_a_trait_is_written_in_the_large_window_and_given_an_icon(user):
    user.click("Build a character", "Heal", "Write in a large window")
    user.type("Mend")
    user.click("Bullet", "Done", "Find an icon (Down)")
    user.qtbot.waitUntil(lambda: user.sees("the ones that your characters use"))
    user.fill("Search icons", "my_icon")
    user.click("Use this icon")
    trait = user.library[0].traits[0]
    assert (trait.description, trait.icon) == ("Mend<*> ", "my_icon")


@pytest.mark.parametrize(
    ("text", "markup", "runs", "warning"),
    [
        ("# A\nb", "book", ["h1", " A", "p", "b"], ""),
        ("{p:c}a{HP}{/p}{icon:x/y:16}", "book", ["p:c", "a", "health", "p", "x/y"], ""),
        ("{h1}a", "book", ["h1", "a"], "{h1} is never closed"),
        ("{h1}{p}{/p}", "book", ["h1", "p", "p"], "inside another"),
        ("2 HP<BR>+1", "item", ["2", "health", "\n+1"], ""),
        ("<color=FF0000>a", "item", ["<color=FF0000>a"], "will not work here"),
        ("<rule> |TInterface/x:16|t", "plain", ["<rule> ", "Interface/x"], ""),
    ],
)
def test_each_kind_of_text_has_its_own_markup(text, markup, runs, warning):
    reading = Reading(text, markup)
    assert [run.text or run.detail or run.symbol for run in reading.runs] == runs
    assert (warning in "".join(reading.warnings), bool(reading.warnings)) == (True, bool(warning))


def test_a_card_shows_only_the_words():
    assert without_markup("<color=FF0000>Heals</color> 2 HP<img>x</img>") == "Heals 2 HP"
