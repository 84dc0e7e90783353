"""One `Question`, and the pure functions of a view that make it.

- `question.py`: the value, and `Question.judge`, which marks a choice.
- `argument.py`: a long reason, grouped into presses for `proofs/` to draw.
- `certain.py`, `chances.py`: what must, can't or might be so, and how likely it is.
- `best.py`: the best ask. Its `standing` words every page's verdict on an ask.
- `why.py`: the reason for an ask, which `grounds.py` finds.

Links and votes store a choice's label, and hand-in codes its place in the list: change neither.
"""
