"""The teacher's notes, in a second window that follows the slides."""
