"""Puzzles that the solver sets, grades and marks."""
