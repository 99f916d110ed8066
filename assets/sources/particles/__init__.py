"""The textures of the preset library."""
