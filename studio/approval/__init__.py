"""From approved captures to one set of values, and to what in it nobody has seen."""
