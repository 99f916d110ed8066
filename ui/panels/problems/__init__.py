"""The Problems dock, and the count in the status bar."""
