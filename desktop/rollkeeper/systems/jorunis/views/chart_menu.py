"""The host's own charts, in the battle menu. They are kept for the next event."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from rollkeeper.core.common import files
from rollkeeper.systems.jorunis import chart_files, charts
from rollkeeper.systems.jorunis.charts import Charts, Stored
from rollkeeper.systems.jorunis.views.answer_list import AnswerList
from rollkeeper.widgets import icons
from rollkeeper.widgets.controls import menu_item
from rollkeeper.widgets.system_views import HostTools

_LARGEST = 2 * files.MEGABYTE


def kept(tools: HostTools) -> Stored:
    found: Stored = tools.own_items.contents().get(charts.RECORD, {})
    return found


def use_kept(tools: HostTools) -> None:
    tools.run(partial(charts.load, new=kept(tools)))


def _keep(tools: HostTools) -> None:
    with tools.notices.guarding():
        tools.own_items.keep(charts.RECORD, charts.merged(kept(tools), Charts.of(tools.state()).stored))
        tools.notices.say(f"Kept for later events too: {Charts(kept(tools))}.")


def _forget(tools: HostTools) -> None:
    with tools.notices.guarding():
        old = kept(tools)
        tools.own_items.forget(charts.RECORD)
        tools.notices.say("The kept charts are forgotten.", ("Undo", partial(tools.own_items.keep, charts.RECORD, old)))


def _load(tools: HostTools) -> None:
    with tools.notices.guarding():
        found: Stored = {}
        for path in tools.choose_files("Load your charts", "Charts (*.csv *.tsv *.txt)"):
            found = charts.merged(found, chart_files.read_named(path.name, files.read_text(path, _LARGEST)))
        if found and tools.run(partial(charts.load, new=found)):
            _keep(tools)


def _save_template(tools: HostTools, kind: str) -> None:
    def write(path: Path) -> None:
        files.write_bytes(path, chart_files.template(kind).encode())

    tools.save_file(f"{kind} chart", "csv", write)


def fill(menu: QMenu, tools: HostTools) -> None:
    own, loaded = menu.addMenu(icons.icon("table"), "Your charts"), Charts.of(tools.state())
    status = f"Loaded: {loaded}" if loaded.stored else "None loaded, so each result is asked for"
    own.addAction(status).setEnabled(False)
    menu_item(own, "Load from CSV…", partial(_load, tools), "folder_open_outline")
    blanks = own.addMenu(icons.icon("content_save_outline"), "Save a blank template")
    for kind in chart_files.KINDS:
        menu_item(blanks, f"{kind.title()} chart…", partial(_save_template, tools, kind))
    menu_item(own, "Remembered answers…", lambda: AnswerList(tools).open(), "pencil")
    own.addSeparator()
    for title, handler, is_open in (
        ("Use the charts that you kept", partial(use_kept, tools), kept(tools)),
        ("Keep these for later events", partial(_keep, tools), loaded.stored),
        ("Put these away", partial(tools.run, charts.put_away), loaded.stored),
        ("Forget the kept ones", partial(_forget, tools), kept(tools)),
    ):
        menu_item(own, title, handler).setEnabled(bool(is_open))
