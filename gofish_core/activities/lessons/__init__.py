"""Click-through lessons, and the kinds of step that they are written in."""
