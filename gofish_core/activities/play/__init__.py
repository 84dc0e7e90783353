"""A game or a match on one device."""
