"""The course's own steps, puzzles and desk positions, by name, for a teacher's lesson."""
