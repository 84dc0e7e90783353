"""What a page runs of a notebook."""

from nbformat.v4 import new_notebook

from gofish_core.hosts.web import cells
from tests.browser.sample_notebooks import code, prose


def on_a_page(*written):
    notebook = new_notebook(cells=list(written))
    cells.trim(notebook)
    assert len(notebook.cells) == len(written)
    return [cell.source for cell in cells.in_fewer_runs(notebook.cells)]


def test_previews_run_unseen_with_the_next_cell_and_cells_for_coders_do_not_run():
    assert on_a_page(
        code("a = 1\na", "preview"),
        prose("Words"),
        code("1 / 0", "coders"),
        code("a + 1", "preview"),
        code("show(a)"),
        code("a + 2", "preview"),
    ) == ["Words", "a = 1\na\npass\na + 1\npass\nshow(a)", "a + 2\npass"]


def test_a_cell_magic_stays_the_first_line_of_its_own_cell():
    written = code("a", "preview"), code("%%time\nb", "preview"), code("c")
    assert on_a_page(*written) == ["a\npass", "%%time\nb\npass", "c"]
