"""The preset library and the sample projects' templates."""
