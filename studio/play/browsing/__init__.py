"""A large file of rounds as a table, for the round browser."""
