"""A room for a teacher and a class: one lesson on every screen, votes, and tables.

docs/teaching.md says how to run one. Its panel is on every page of the teacher's browser, and
pupils follow the visible page that was used last. From each page, they see this:

- A lesson: The step through its own viewer's eyes. A bet's chart comes when its run is over.
- A puzzle: The solver's hand and the moves, but no hints
- Demonstrate: A spectator's table and the moves, with the hands and grid that you have shown. Which
  ask? adds the hand on turn and, at the reveal, the comparison.
- Follow a real game: A spectator's grid and the last six moves, without the one known hand
- Play, a review or a replay: A spectator's table
- Set up, and other forms: Nothing

Pupils see a step's words but not its `how=` directions. No answer or reason reaches their browsers
before the reveal. A question closes only when the class watches it being revealed: if the page
shows the answer to an open one, as after a rehearsal or Ask again, the panel has the page hide it.
A proof closes the vote at its first clue, and marks the right answer at its conclusion.
Once it has votes, a revealed question stays closed if the teacher comes back to it. Each pupil
votes in their own language, and the teacher's tallies count all the votes together.

Nothing done to a lesson during a game closes its question. Against a bot, a tied vote goes to the
ask listed first, and the game doesn't wait for the verdict. At tables, a latecomer starts a new
table if no bot's seat is free, and a seat that went to a bot is kept for its pupil. Once names are
deleted, unrevealed votes still count and nobody can vote again.
"""
