"""How each kind of game presents a round: log in, timeline out."""
