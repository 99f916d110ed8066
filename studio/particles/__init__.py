"""Phaser's particle emitter: its config, its simulation and a rasteriser."""
