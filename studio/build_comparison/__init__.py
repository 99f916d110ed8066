"""A screen recording of the real game, held against a reference. Times here are seconds, as floats."""
