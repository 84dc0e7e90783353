"""What a page leaves out of a notebook: the parts that are for those who read it as one."""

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
