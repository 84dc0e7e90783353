"""Works out the library's contents from the notebooks. refresh_notebooks.py saves them."""

import ast
import json
from pathlib import Path

from gofish_core.activities.desk.desk import Desk
from gofish_core.activities.lessons.lesson import Lesson, lesson
from gofish_core.activities.library import notebooks, shipped
from gofish_core.activities.puzzles.page import Puzzles
from gofish_core.activities.variants.page import Variants
from gofish_core.hosts import course
from gofish_core.hosts.tutorial import originals

SAVED = Path(shipped.__file__).with_name(shipped.CONTENTS)


def shown(notebook):
    """The activity on a notebook's page, made of the very values that the library loads."""
    cells = notebooks.code_cells(notebook)
    last = ast.parse(cells[-1]["source"]).body[-1] if cells else None
    match last:
        case ast.Expr(ast.Call(ast.Name("show"), [activity])):
            code = compile(ast.Expression(activity), notebook, "eval")
            return eval(code, dict(notebooks.values(notebook)))


def lessons_in(notebook, title):
    """Each title, with its steps in the order of the page."""
    variables = notebooks.values(notebook).items()

    def steps(values):
        named = [(name, it) for value in values for name, it in variables if it is value]
        return [make() for variable in named for _, make in shipped.makers(*variable)]

    match activity := shown(notebook):
        case Lesson():
            return [(activity.title, activity.steps)]
        case Variants():
            return [(it.title, it.steps) for it in activity.modes.values() if type(it) is Lesson]
        case Puzzles():
            return [(title, steps(activity.written))]
        case Desk():
            return [(title, steps(value for _, value in variables))]
    return []


def row(step):
    alone = lesson("", step)
    return [step.name, step.title, alone.cue().text, alone.question is not None]


def contents():
    groups = []
    ours = course.read(originals())
    for entry in (*ours.lessons, ours.entries["classroom.ipynb"], ours.entries["unit.ipynb"]):
        notebook = Path(entry.file).stem
        for title, steps in lessons_in(notebook, entry.title):
            rows = ",\n".join(f"  {json.dumps(row(it), ensure_ascii=False)}" for it in steps)
            groups.append(f" [{json.dumps(notebook)}, {json.dumps(title)}, [\n{rows}\n ]]")
    return "[\n" + ",\n".join(groups) + "\n]\n"


if __name__ == "__main__":
    SAVED.write_text(contents(), "utf-8")
