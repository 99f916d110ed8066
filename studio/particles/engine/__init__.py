"""The compiled inside of the simulation: a preset as flat arrays, and the loops that step them."""
