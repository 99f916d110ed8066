"""What keeps work from being lost: whole saves, autosaves, merges, and stand-ins for broken files."""
