"""Small notebooks that exercise the servers and the template without the game."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

PAGES = [
    "Asking",
    "Fishing",
    "Booking",
    "Play",
    "Deduction",
    "Odds",
    "Puzzles",
    "Strategy",
    "Bots",
    "Variants",
    "Classroom",
    "Kit",
]
COUNTER = '''
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        const show = () => button.textContent = `Count ${model.get("count")}`;
        button.onclick = () => model.send({});
        model.on("change:count", show);
        show();
    } }"""
    count = traitlets.Int(0).tag(sync=True)

counter = Counter()
counter.on_msg(lambda *_: setattr(counter, "count", counter.count + 1))
counter
'''
DOORS = "\n".join(
    f"- ### {name}\n\n  A sentence about this door.\n\n  [Go to {name}](counter.ipynb)\n"
    for name in ["Learn", "Play", "Teach"]
)


def prose(text, *tags):
    return new_markdown_cell(text, metadata={"tags": list(tags)})


def code(text, *tags):
    return new_code_cell(text, metadata={"tags": list(tags)})


def write(folder):
    links = " · ".join(f"[{name}](counter.ipynb)" for name in PAGES)
    masthead = prose(f"# Dealing the cards\n\n[Home](index.ipynb) · **Here** · {links}", "masthead")
    notebooks = {
        "index": [prose("## Welcome\n\nSome words."), prose(DOORS, "doors")],
        "counter": [
            code(COUNTER),
            prose("Words for coders", "coders"),
            code("raise SystemError('A cell for coders ran')", "coders"),
            code("import sys; print(sys.prefix)"),
            prose("[Next lesson](index.ipynb)", "next"),
        ],
        "stock": [
            prose(r"A chance of $\frac{6}{13}$."),
            code("import ipywidgets as w\nw.interact(lambda n: print(n, 'players'), n=(2, 6));"),
        ],
        "broken": [code("secret_source = 1\nraise ValueError('There are five <b>aces</b>.')")],
    }
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    for name, cells in notebooks.items():
        metadata = {"title": f"Fish & <{name}>", "kernelspec": kernel}
        notebook = new_notebook(cells=[masthead, *cells], metadata=metadata)
        nbformat.write(notebook, folder / f"{name}.ipynb")
    for name in "marks.csv", "photo.png":
        (folder / name).write_text("private")
    return folder
