"""The table, timeline and inspector that lessons, games and puzzles share."""
