"""A lesson as plain data: a teacher builds it, and a link or a file carries it."""
