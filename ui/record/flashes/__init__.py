"""The Flashes dock."""
