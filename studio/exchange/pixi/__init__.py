"""Configs of @pixi/particle-emitter, as the nearest Phaser presets."""
