"""Findings about one emitter, for the Emitter panel and the rules."""
