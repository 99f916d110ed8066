"""Drawing, lettering, packing and synthesis that any sample game can use."""
