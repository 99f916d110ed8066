"""How long each phase lasts in any round: worked out from its steps, or else timed in the scenarios."""
