"""Who understood: hand-in codes, and the grid of pupils by questions."""
