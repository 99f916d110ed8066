"""The flow map: the flowchart, lit as the game plays."""
