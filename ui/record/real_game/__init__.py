"""The Real Game dock, which plays the chosen round in the game's own build."""
