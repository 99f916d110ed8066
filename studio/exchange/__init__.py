"""Presets in and out of a Phaser game's code."""
