"""The Symbols panel: the clip that each symbol of a slot plays in each state."""
