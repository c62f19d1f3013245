"""Web pages that need no other file, made from the templates in `resources/templates`."""

from collections.abc import Iterator

from rollkeeper.core.common.bundled import bundled
from rollkeeper.core.common.palette import colours
from rollkeeper.core.model.export_sheet import ExportSheet
from rollkeeper.core.projections.board import Board
from rollkeeper.share.paper_markup import runs_on_paper


def render(template: str, **values: object) -> str:
    return "".join(pieces(template, **values))


def pieces(template: str, **values: object) -> Iterator[str]:
    """Fills in a template, and escapes every value so that users' text stays text."""
    import jinja2  # It is slow to import, and most runs make no page.

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(bundled("resources", "templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["runs_on_paper"] = runs_on_paper
    return templates.get_template(template).generate(values, colours=colours())


def page(board: Board) -> str:
    return render("board.html", title=board.title, board=board)


def printed_sheet(
    sheet: ExportSheet,
    system_title: str,
    build_name: str = "",
    backstory: str = "",
    portrait: tuple[int, int] | None = None,
) -> str:
    """`portrait` is the size of the picture, which the document must hold under the name `portrait`."""
    return render(
        "sheet.html",
        sheet=sheet,
        system_title=system_title,
        build_name=build_name,
        backstory=backstory,
        portrait=portrait,
    )
