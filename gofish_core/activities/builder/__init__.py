"""A teacher builds a lesson at the desk, with no code."""
