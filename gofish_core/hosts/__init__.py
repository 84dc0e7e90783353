"""What carries actions in and HTML out."""
