"""The Animation dock: the comment block of the phase that is playing."""
