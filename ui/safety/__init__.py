"""What keeps work from being lost: autosave, outside changes, broken files and unexpected errors."""
