"""What a page leaves out of a notebook: the parts that are for those who read it as one.

Cell tags also give the page's layout. docs/lessons.md lists those that a lesson needs, and these
are the rest:

- `start`: A heading and a link become the front page's picture, as one big button. A list after
  them becomes `tiles` beside it.
- `banner`: Markdown is drawn over that picture, with its first line as the headline.
- `tiles`: A list whose items each have a link, and perhaps a sentence, becomes a row of picture
  buttons.
- `doors`: A list whose items each have a `###` heading, a sentence and links becomes a row of
  cards.
- `contents`: The cell becomes the map: a child's games and the pond, then the lessons and the
  ladder.
- `present`: The cell with a plan's title is followed by Present and the plan's other buttons.
- `step:NOTEBOOK/NAME`, as in `step:07_odds/bet`: In a plan, the cell is one slide, which shows that
  step of the course. It holds a `###` name, perhaps `####` words to replace the step's own, and the
  teacher's notes.
- `homework:NOTEBOOK/NAME`: In a plan, each adds that step to its homework. A plan with homework has
  buttons to set it and to print its pack.

In a `masthead`, links that lead out of the course go in a row under the top bar.
"""

from nbformat import NotebookNode

from ..course import tags


def trim(notebook: NotebookNode) -> None:
    """Empty the cells for `coders`, and have a `preview` run unseen. Cells keep their numbers."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
        if "coders" in tags(cell):
            cell.update(cell_type="raw", source="")
        elif _is_preview(cell):
            cell.source += "\npass"  # Only a cell's last line is shown.


def in_fewer_runs(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Each preview joins the next cell of code, since every run is a round trip to the kernel."""
    preview = None
    for cell in cells:
        if cell.cell_type == "code" and cell.source.strip():
            is_python = not cell.source.lstrip().startswith("%%")
            if preview and is_python:
                cell.source = f"{preview.source}\n{cell.source}"
                preview.cell_type = "raw"
            preview = cell if is_python and _is_preview(cell) else None
    return [cell for cell in cells if cell.cell_type != "raw"]


def _is_preview(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "preview" in tags(cell)
