"""The teacher's desk: demonstrate a position, or set one up.

docs/teaching.md says how to use it. These details are not there:

- Hands and answers are not in the page until they are revealed. The grid is a spectator's even once
  a hand is showing, unless "Seen by" takes a seat. A question sets "Seen by" back to a spectator.
- "Bring back" keeps the newest thing that a press dropped, and 25,000 characters of up to nine
  older ones. A shared link leaves them out.
- "Play on" offers every rank that the class can't rule out. "Let ... choose" uses the `memory` bot.
- In "Set up", the ocean below the named cards is shuffled the same way each time. Whoever asks
  first goes first, and an answer is optional but is checked against the cards. "Start from" writes
  a position's moves in the reader's language.
"""
