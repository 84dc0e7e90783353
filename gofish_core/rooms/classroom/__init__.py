"""A room for a teacher and a class: one lesson on every screen, votes, and tables."""
