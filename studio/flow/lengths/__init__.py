"""How long each phase lasts in any round, worked out from the timing table and not from scenarios."""
