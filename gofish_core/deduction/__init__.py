"""What a seat can know, how likely the rest is, and why."""
