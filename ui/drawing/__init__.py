"""Nodes into pixels, for the window and for captures alike."""
