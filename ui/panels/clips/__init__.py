"""The docks of Animate: the clips and their layers, the properties, and the library."""
