"""Bringing an artist's files into a project."""
