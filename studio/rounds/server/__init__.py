"""The stand-in server: whatever deals cards or settles bets. The flow may not import it."""
