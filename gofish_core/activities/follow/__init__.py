"""Following a game that is played with real cards.

docs/formats.md shows the usual lines of a transcript. These are read too:

- With two players, `Ann: Any sevens?` or `Beto, ¿tienes reinas?` is enough.
- An answer may have its own line: `Bo: Sorry, I don't have any. Go fish!`
- Any narration or log line of ours for the standard game or Pairs is read, in either language. Each
  ask starts a line.
- A dealt book goes before the first ask, and a line that starts with `#` is skipped.

Taps write in the reader's language, or in English if `activities/typed/` has no table for it.

An answer, draw or book may share its ask's line or follow it. Letter case, accents, spacing,
punctuation, blank lines, numbering, plurals and rank words make no difference. A first line that
says nothing about play is a title, and the page says so. One that names a player and a rank is
never a title: it is read, or marked.

Turns, draws into an empty hand, sitting out and the end follow from the rules. So does a book that
the record leaves no doubt about. The page never knows the deck or a suit, and a draw that isn't
entered counts as an unknown card.

After a mistake the grid stays at the last good move. For each kind of mistake, the page names:

- A line that can't be read, or that could mean two things: Its number, and the cause or an example
- A move that can't have happened: The move, the reason, and the earlier moves that it conflicts
  with
- A forgotten book, or a miscounted hand-over: Every such slip that would make the record fit. Ask
  the players, then tap whose book and which, or Wrong count, and the move. The page never guesses
  the move, since the grid depends on it.
- A move that only the count of all the cards rules out: The move, and the earlier asks for its rank
  or by its players

The move named is the first at which the record becomes impossible. The slip may be in an earlier
one, and until it is corrected the grid may be wrong from there on. The page looks for one slip at a
time. A forgotten book that no later move contradicts shows only in the numbers under the grid.

The transcript is in the page's address a quarter of a second after typing stops, readable or not.
"""
