"""Animation blocks, the phase sheet, the popup inventory and document control, read from a project."""
