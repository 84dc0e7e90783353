"""A short, guided game that a child who can't read yet can win."""
