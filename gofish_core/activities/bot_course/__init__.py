"""The self-checks of the course on writing a bot, and of the exercises on chances."""
