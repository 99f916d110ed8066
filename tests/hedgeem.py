"""A card round as Texas Hedge'Em records it."""

STAGES = ("hole", "flop", "turn", "river")


def record(game_id="7", odds=2.5):
    """A record in Hedge'Em's form, in which the second hand wins."""
    infos = [
        {"handIndex": hand, "gameState": f"STATUS_{stage.upper()}", "handDescShort": "Pair"}
        | {"oddsRounded": odds, "statusIsWinner": hand == 1}
        for stage in STAGES
        for hand in range(3)
    ]
    board = dict(zip(("bc1", "bc2", "bc3", "bc4", "bc5"), ("3s", "8h", "9d", "Jc", "4c"), strict=True))
    return {"gameId": game_id, "hands": ["KsKh", "AsAh", "2c7d"], **board, "handStageInfoList": infos}
