"""The live link, by which a running game follows the edits in the studio."""
