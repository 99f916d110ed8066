"""Rounds in bulk: what they show, and which rules of a market they break."""
