"""Other makers' rounds. Each module has a `READER`, and is found without being listed."""
