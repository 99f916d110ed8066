"""A screenshot or video of the shipped game, under the stage. None of it reaches a capture."""
