"""A lesson, a puzzle or a position on the whole screen, taken through by a clicker."""
