"""Managing a project's presets, and fitting the library's to it."""
