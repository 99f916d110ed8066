"""Phases, cues and nodes: what is on screen and audible at any time."""
