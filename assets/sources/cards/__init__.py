"""The art and sound of the sample card game."""
