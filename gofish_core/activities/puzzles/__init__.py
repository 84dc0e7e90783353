"""Puzzles that the solver sets, grades and marks.

Levels
------

- 1, Easy: A certainty that was heard at the table, in a game of up to 3 moves. A best ask that is
  the only sure catch.
- 2, Medium: A certainty that was heard in a longer game, or there is none. A chance or likeliest
  ask for which counting the unseen cards is enough. A best ask that is as likely to catch as any.
- 3, Hard: A certainty that needs counting. A chance or likeliest ask that the moves change. A best
  ask that is less likely to catch than another.

Marks come from what seat 0 has seen, never from how the real cards turn out. Hints say where to
look, then which moves matter (for a best ask, each chance of a catch), then the reason. A revealed
puzzle doesn't count as solved. A solved one earns a star. Its ask is then played on the table as
far as the answer and any book, or the hand that it names turns face up; Back restores the position.

Found puzzles
-------------

`find_puzzle(level, seed)` has memory bots play seeded games on small decks until a position fits.
Successive seeds take the kinds in turn, and after 150 deals it tries the next kind. It skips a
position if any answer's reason is only the whole count; check your own with `is_plain`. The seed
also draws the right choice's place in the list, so that no place is a good bet; `placed=False`
leaves that out. New best asks come from a separate search of endings with three to five ranks. Few
of those qualify, so the same position recurs with its ranks renamed.

A puzzle's members
------------------

- `text`, `level`, `game`, `view`: The question, its level and its position
- `answers`, `right`: Every answer that can be marked, and the right ones
- `choices`: The short list on the buttons, with at least one right answer
- `why(answer)`, `reason`: The `text` and the `moves` behind one answer, or behind the first right
  one
- `is_plain(answer)`: Whether that reason is an argument that a person can follow
- `hints`, `clues`: The three stages, and the moves that the second names
- `luck(answer)`: How it turns out on the real cards
- `question`, `full_question`: All of that as one `Question`, with `choices` or with all `answers`

Best asks are numbered after the other puzzles, and listed under Best ask. Once one is answered, the
inspector's Asks tab compares the asks and opens their tree.
"""
