"""The rules of `winstage check`, by subject."""
