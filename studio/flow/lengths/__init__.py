"""How long each phase lasts in any round, worked out from its steps and the timing table."""
