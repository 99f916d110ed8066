"""A stand-in for Stake Engine's game server, which also serves a game's own build."""
