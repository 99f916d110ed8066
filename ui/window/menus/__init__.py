"""The commands of each menu that has no package of its own."""
