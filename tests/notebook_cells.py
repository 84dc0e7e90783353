"""Run a notebook's code in this process, to test its activities without a kernel or a browser."""

import ast
from dataclasses import replace
from functools import cache
from pathlib import Path

import nbformat

from gofish_core.activities.lessons.lesson import Lesson
from gofish_core.hosts import course
from gofish_core.hosts.widget import Table

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
COURSE = course.read(NOTEBOOKS)
PUBLISHED = sorted(Path(file).stem for file in COURSE.published)


def cells(name):
    """The cells of a notebook, such as "01_dealing"."""
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4).cells


def tags(cell):
    return cell.metadata.get("tags", [])


@cache
def activities(name):
    """The activities that a notebook shows under Voila, which leaves out the `coders` cells."""
    namespace, shown = {"__name__": "__main__"}, []
    for cell in cells(name):
        if cell.cell_type != "code" or "coders" in tags(cell) or not cell.source.strip():
            continue
        where = f"{name}.ipynb, {cell.id}"
        code = ast.parse(cell.source, where)
        # Jupyter shows the value of a cell's last line.
        last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
        exec(compile(code, where, "exec"), namespace)
        value = last and eval(compile(ast.Expression(last.value), where, "eval"), namespace)
        if isinstance(value, Table):
            shown.append(value.session.activity)
    return tuple(shown)


def lessons():
    """The names of the course's notebooks that open on a `Lesson`, in order."""
    names = (Path(it.file).stem for it in COURSE.lessons)
    return [it for it in names if any(isinstance(shown, Lesson) for shown in activities(it)[:1])]


def with_step(lesson, step):
    """The lesson with this step in place of the one on show."""
    steps = tuple(step if at == lesson.index else it for at, it in enumerate(lesson.steps))
    return replace(lesson, outline=replace(lesson.outline, steps=steps))
