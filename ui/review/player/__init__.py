"""A frame-accurate player for one capture, or two in step."""
