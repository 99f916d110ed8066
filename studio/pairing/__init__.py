"""Skeletons as a slot's symbols."""
