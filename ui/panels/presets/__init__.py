"""The Presets dock."""
