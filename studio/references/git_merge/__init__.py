"""`winstage ref merge`: making one set of references of what two clones each have."""
