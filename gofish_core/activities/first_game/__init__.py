"""The table for a child who can't read yet, and the run of short games that is played on it.

`small_table.py` is the table, which Play uses too. `games.py` lists the run, `deals.py` finds a
deal in which a game's idea comes up, and `first_game.py` plays them: `show(first_game())`.
"""
