"""How parts are declared and found, and those of the reels' and cards' settings that a project reads."""
