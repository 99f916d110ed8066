"""The master clock, and the speakers that follow it."""
