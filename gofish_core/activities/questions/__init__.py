"""One `Question`, and the pure functions of a view that make it."""
