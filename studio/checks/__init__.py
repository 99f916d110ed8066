"""Findings about a project."""
