"""Click-through lessons, and the kinds of step that they are written in.

A new kind of step
------------------

Subclass `Step` and override what differs; `Lesson` knows no kinds. `Step`, `Cue`, `Choice` and
`Question` come from `gofish_core.notebook`. A step never changes. The lesson keeps the learner's
work as `choice` (text) and `notes` (whole numbers), and bookmarks both. `Learner`
(`activities/lessons/learner.py`) lists what a step may use of its lesson.

Each hook is listed with what to override it for:

- `cue`, `controls`: change the bar's words and buttons, or what can be tapped on the table
- `staged`, `stage`: draw something in place of the table
- `chosen`, `marked`: act on a button in the bar, or on `do("mark", index=...)` from the stage
- `awaits_answer`, `veils`: make Next reveal first, and hide the Knowledge tab
- `covered`: take a reveal back, if that takes more than forgetting `choice`
- `clues`: list moves with the step's words
- `part`, `chore`: put a `Part` with actions of its own on the stage, and have slow work done while
  the learner reads
- `seen_through`: give a star for a step that has nothing to solve
- `quick`: count every quick tap, where the buttons stay in their places
- `question`: fill in `Lesson.question`: a `Question(text, choices, right, reason, revealed)`, or
  `None`. Its `choices` are the same in every language, and its `labels` are what the reader sees.
  It may also have `replies`, one for each choice.
- `resumed`: take back what still fits from a bookmark
- `extra_beats`: add presses of Next after the answer and the moves, such as one for each line of a
  proof. `lesson.beat` says how many are on show. Back, bookmarks and the clicker follow it.
- `next_beat`: say what the clicker does where a learner would tap
- `slide`: change the `Slide` (`activities/slide.py`) that the other hooks lead to

A step with a `question` is presented, voted on, marked as homework and printed with its key, with
no further code. `tests/activities/test_new_kind_of_step.py` has a whole example.
"""
