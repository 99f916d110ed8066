"""Flashing that may cause a seizure, found in a video or in the studio's own frames."""
