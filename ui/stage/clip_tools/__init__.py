"""Editing a clip on the stage."""
