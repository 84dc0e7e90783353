"""The button that opens the window. `table/notes.js` sends the page's `data-note`s to it."""

from markupsafe import Markup

from ...locale.direction import verbatim
from ...render.narration import phrases
from ...render.templating import render
from ..own_lesson.own_lesson import OwnLesson


def notes_button(own: OwnLesson | None = None) -> Markup:
    """With this lesson's notes out of sight beside it. A page that shows its notes gives none."""
    words = phrases()["notes"]
    notes = [
        (it.id, verbatim(it.name), [verbatim(line) for line in it.notes.splitlines() if line])
        for it in (own.steps if own else ())
    ]
    window = render("notes/window", words=words, present=phrases()["present"])
    return render("notes/button", words=words, window=window, notes=notes)
