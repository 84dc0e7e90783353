"""The self-checks of the course on writing a bot."""
