"""The part `reels`."""
