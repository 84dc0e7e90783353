import nbformat
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output

from gofish_core.hosts.server.lab import trust_pictures


def test_saved_pictures_are_trusted_but_not_html_and_a_damaged_notebook_is_passed_over(tmp_path):
    books = {}
    for name, kind in ("picture", "image/svg+xml"), ("page", "text/html"):
        output = new_output("display_data", {kind: "<svg/>"})
        books[name] = new_notebook(cells=[new_code_cell(outputs=[output])])
        nbformat.write(books[name], tmp_path / f"{name}.ipynb")
    (tmp_path / "damaged.ipynb").write_text("<<<<<<< HEAD")
    notary = NotebookNotary(data_dir=str(tmp_path))
    trust_pictures(tmp_path, notary)
    assert [name for name, book in books.items() if notary.check_signature(book)] == ["picture"]
