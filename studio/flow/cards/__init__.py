"""The card game: hands dealt face up, bets at three stages, then the showdown."""
