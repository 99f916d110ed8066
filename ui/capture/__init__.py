"""Captures from the window: their dialog, and their progress."""
