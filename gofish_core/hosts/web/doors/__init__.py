"""The ways in: the top bar's doors, the front page's button, tiles, and the map of the course."""
