"""Other ways to play: the variants, house rules and decks of words."""
