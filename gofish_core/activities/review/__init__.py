"""A game that has been played: stepped through, or reviewed ask by ask."""
