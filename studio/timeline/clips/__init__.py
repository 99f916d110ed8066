"""Playing a clip: its clock, the values of its tracks, and the nodes that they make."""
