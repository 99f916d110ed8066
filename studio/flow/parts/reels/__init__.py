"""Reels of symbols that spin, stop, react and tumble: what they offer a flow."""

from studio.project.flow.common import FOCUS_LAYER
from studio.project.flow.parts.reels import REEL_CLIPS, ReelSettings
from studio.project.flow.parts.spec import ActionSpec, Argument, Lasts, PartSpec, Wants, length
from studio.project.flow.vocabulary import CaptionSpec
from studio.project.symbols import STATES

_LAYERS = ("reels", "under_symbols", "symbols", "over_symbols", "win_labels", FOCUS_LAYER)
_WIN_WORDS = {
    "line_pays": CaptionSpec("The message of a line win.", ("line", "amount")),
    "a_line_pays": CaptionSpec("The same, for a line with no number.", ("amount",)),
    "one_way_pays": CaptionSpec("The message of a win with one way.", ("amount",)),
    "ways_pay": CaptionSpec("The same, with several.", ("ways", "amount")),
    "some_ways_pay": CaptionSpec("The same, where the round does not count them.", ("amount",)),
    "cluster_pays": CaptionSpec("The message of a cluster win.", ("count", "amount")),
    "scatter_pays": CaptionSpec("The message of a scatter win.", ("count", "amount")),
    "multiplied_win": CaptionSpec("A win's message, if it has a multiplier.", ("win", "multiplier")),
}

_BOARD = Argument("list", "For each reel, its symbols from the top.")
_CELLS = Argument("list", "Each is [reel, row], counted from 0, or has a field `cell`.")
_MARKS = Argument("list", "Each has a `cell` and a `multiplier`.")
_WILDS = Argument("list", "Each has a `cell`, a `symbol` and `held`.")
_BOUNCE = length("bounce_ms", "A reel overshoots and settles.", 200)
_LANDING = ("reel_land", "bonus_land")
_SYMBOLS = {"symbols": "symbols"}
_OVER = {"over_symbols": "reel's glow and the win lines"}
_ONE = "for one reel"


def _stopping(settings: ReelSettings) -> Lasts:
    first = ("start.passing",) * (2 if settings.motion.style == "drop_in" else 1)
    return Lasts((*first, "bounce"), _ONE, ("gap",), "reel that stops in order", {"bonus_land": None})


_SPINNING = {
    "start": ActionSpec(
        "Sets the reels spinning, one after another.",
        {
            "wind_up": length("wind_up_ms", "A reel lifts, then gathers speed.", 200),
            "stagger": length("stagger_ms", "Between one reel's start and the next.", 50),
            "passing": length("pass_ms", "A symbol crosses the window at full speed.", 150, fast=False),
        },
        needs=_SYMBOLS,
        lasts=Lasts(("wind_up",), _ONE, ("stagger",), "reel"),
    ),
    "aim": ActionSpec(
        "Gives the spinning reels the board that they will stop on.",
        {
            "board": _BOARD,
            "anticipate": Argument("flag", "Whether a reel may anticipate.", False),
            "hint": Argument("list", "The server's own anticipation, for each reel.", "[]"),
            "free": Argument("flag", "It is a free spin.", False),
        },
    ),
    "stop": ActionSpec(
        "Stops reels, in order.",
        {
            "reels": Argument("list", "Counted from 0.", "reels.turning"),
            "gap": length("gap_ms", "Between one reel's stop and the next.", 150),
            "bounce": _BOUNCE,
        },
        _LANDING,
        _SYMBOLS,
        lasts=_stopping,
    ),
    "anticipate": ActionSpec(
        "Stops one reel slowly.",
        {
            "reel": Argument("number", "Counted from 0."),
            "wait": length("reel_ms", "How long each such reel keeps the player waiting.", 1300),
            "slow_down": length("slow_down_ms", "The last part of that, in which it slows.", 600),
            "bounce": _BOUNCE,
        },
        _LANDING,
        _SYMBOLS | _OVER,
        lasts=Lasts(("wait", "bounce"), marks={"reel_land": ("wait",)}),
    ),
    "respin": ActionSpec(
        "Spins each cell that is not locked, and stops it on a board.",
        {
            "board": _BOARD,
            "unpriced": _CELLS._replace(about="Cells that land without their prizes.", default="[]"),
            "spin": length("spin_ms", "Until the first reel of cells stops.", 700),
            "gap": length("gap_ms", "Between one reel of cells and the next.", 150),
            "bounce": _BOUNCE,
            "passing": length("pass_ms", "A symbol crosses the window at full speed.", 150, fast=False),
        },
        ("reel_land",),
        _SYMBOLS,
        lasts=Lasts(("spin", "bounce"), _ONE, ("gap",), "reel with a free cell"),
    ),
}
_SHOWING = {
    "react": ActionSpec(
        "Plays a state of the symbol table in some cells.",
        {
            "cells": _CELLS,
            "state": Argument("choice", "For those cells.", "win", (*STATES,)),
            "others": Argument("choice", "For the rest.", "fade", (*STATES,)),
            "length": length("show_ms", "The symbols react.", 800, fast=False),
            "board": _BOARD._replace(about="Shown meanwhile, in place of the one that stands.", default=None),
        },
        needs=_SYMBOLS,
    ),
    "replace": ActionSpec(
        "Puts another symbol in some cells, at once.",
        {"cells": _CELLS, "symbol": Argument("any", "Its name, or a symbol of a board.")},
    ),
    "show": ActionSpec("Puts a whole board on the reels, at once.", {"board": _BOARD}),
    "show_wins": ActionSpec(
        "Lights the cells and lines of wins.",
        {
            "wins": Argument("list", "Each has a `kind`, a `symbol`, an `amount` and `cells`."),
            "labelled": Argument("flag", "Each shows its amount.", True),
            "state": Argument("choice", "For the cells that win.", "win", (*STATES,)),
            "length": length("show_ms", "The wins are shown.", 1000, fast=False),
        },
        needs=_SYMBOLS | _OVER | {"win_labels": "amounts won"},
        captions=_WIN_WORDS,
    ),
    "lock": ActionSpec("Makes these cells, and no others, the locked ones.", {"cells": _CELLS}),
    "mark": ActionSpec("Makes these cells, and no others, the ones with multipliers.", {"marks": _MARKS}),
    "raise_marks": ActionSpec(
        "As `mark`, with a flourish in each cell that changes.",
        {"marks": _MARKS, "length": length("show_ms", "The multipliers rise.", 650)},
    ),
}
_TUMBLING = {
    "remove": ActionSpec(
        "Bursts the symbols in some cells.", {"cells": _CELLS, "length": length("show_ms", "The burst.", 400)}
    ),
    "collapse": ActionSpec(
        "Lets the survivors fall into those cells.",
        {"cells": _CELLS, "length": length("show_ms", "The fall.", 350)},
    ),
    "refill": ActionSpec(
        "Drops in a new symbol for each of those cells, and ends on a board.",
        {"cells": _CELLS, "board": _BOARD, "length": length("show_ms", "The drop.", 450)},
    ),
}
_EXPANDING = {
    "place_wilds": ActionSpec(
        "Puts each wild in its cell. One that is held fills its reel, which does not turn.", {"wilds": _WILDS}
    ),
    "keep_wilds": ActionSpec(
        "Lets go of each filled reel that none of these wilds holds.", {"wilds": _WILDS}
    ),
    "expand": ActionSpec(
        "Spreads a wild over its reel.",
        {
            "wild": Argument("any", "It has a `cell` and a `symbol`."),
            "length": length("show_ms", "The expansion.", 600),
        },
    ),
}

PART = PartSpec(
    "Reels",
    "A grid of symbols that spin, react and tumble.",
    _SPINNING | _SHOWING | _TUMBLING | _EXPANDING,
    ReelSettings,
    {
        "board": "The symbols that stand, or that the reels are aimed at.",
        "width": "Of the whole grid, in pixels.",
        "height": "Of the whole grid, in pixels.",
        "cell_height": "In pixels.",
        "locked": "The cells that are locked.",
        "turning": "The reels that have yet to stop.",
        "stops": "Those reels in groups: each has `reels`, and `slow` if it is one reel that anticipates.",
        "anticipated": "Whether any reel of this spin anticipates.",
        "bonus_cells": "Where this spin's BONUS symbols are.",
        "bonus_lands": "Whether there are enough of them.",
    },
    lambda _settings: Wants(_LAYERS, REEL_CLIPS, {"symbols": "picture"}),
    player="studio.flow.parts.reels.player:Reels",
)
