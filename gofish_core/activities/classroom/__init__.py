"""The teacher's desk: demonstrate, set up a position, follow a real game."""
