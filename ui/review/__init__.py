"""The Review workspace: the queue, the board, the player, notes and decisions."""
