"""What keeps work from being lost: whole saves, autosaves, merges, and substitutes for broken files."""
