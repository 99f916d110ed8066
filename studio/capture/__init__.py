"""Frames and samples, written to files."""
