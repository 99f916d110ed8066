"""Plays a project's flow: log in, timeline out."""
