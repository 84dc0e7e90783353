"""Sheets to print: rule cards, deduction grids, worksheets, their keys and cut-out cards.

`sheet_link(kind, ...)` links to a sheet. These are the kinds, with the options that each takes:

- `rules` (`rules`, `players`, `wording`, `young`, `title`): Every rule and a picture of a book, on
  one page.
- `grid` (`rules`, `players`, `wording`, `title`): Players against ranks, or against cards where an
  ask names one, and lines for the moves.
- `worksheet`, `key` (`level`, `seed`): Six puzzles on two pages (easy) or three; each right choice
  and the solver's reason.
- `trees`, `tree_key` (`level`, `seed`): Four best-ask puzzles on two pages, each with a tree of up
  to eight paths, blank or filled in. Levels are mixed, and each sheet has one in which the
  likeliest ask loses.
- `cards` (`rules`, `young`): Each card once, 60 by 84 mm, nine to a page, with no backs.

An option takes only these values:

- `rules`: Any `Rules`. The default is the standard game.
- `players`: A number that the deck can be dealt to. The default is the nearest to 4, but a rule
  card leaves it open if any number can play.
- `wording`: "ocean", the default, or "pond".
- `young`: True for numerals and ten-frames on Ace to 10. It is ignored where an ask names a suit.
- `title`: Up to 40 characters. The default is the game's name.
- `level`: 1, the default, 2 or 3.
- `seed`: 0 to 999999. The default is 1.
- `edition`: 1, 2 or 3, the default. A stored link with no edition opens the first.

`addresses.pack_link` links to a lesson plan's print pack.

Only in edition 1 may a key's reason be just the whole count. Edition 3 also spreads the right
choices evenly over the places in their lists. Its pages say "(edition 3)", and the second's say
"(revised)" where they differ from the first's. The layout is tested in Chromium only.
"""
