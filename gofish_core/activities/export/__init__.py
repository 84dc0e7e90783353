"""A teacher's own lesson as a notebook to read and edit."""
