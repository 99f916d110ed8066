"""The Settings dock: the game, its modules and its parts."""
