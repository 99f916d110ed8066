"""The settings of the part `reels`, and its actions and clips that the rest of the studio looks for."""

from typing import Annotated, Literal

from pydantic import Field

from studio.base.model import Model, Number
from studio.project.flow.parts.fields import Ease, measure
from studio.rounds.slot import MAX_REELS, MAX_ROWS


class Anticipation(Model):
    enabled: bool = Field(True, title="On")
    source: Literal["rule", "server_hint"] = Field(
        "rule", title="Follows", description="The rule counts the visible BONUS symbols as each reel stops."
    )
    symbol: str = Field(
        "",
        max_length=40,
        title="Symbol",
        description="If empty, whichever symbol the round marks as its scatter.",
    )
    required: int = Field(3, ge=2, le=30, title="Required count")
    required_in_free_spins: int = Field(
        3, ge=0, le=30, title="In free spins", description="The count for a retrigger. 0 if there is none."
    )
    eligible_reels: tuple[Annotated[int, Field(ge=1, le=MAX_REELS)], ...] = Field(
        (), title="Eligible reels", description="Those that can hold the symbol, from 1. If empty, all."
    )
    starts_after_reel: int = Field(
        1,
        ge=1,
        le=MAX_REELS,
        title="Starts after reel",
        description="It never begins before this reel has stopped.",
    )


_BEFORE_A_ROUND = "Until the first round's board arrives, which has its own size. 0 follows the round."
_FITTED = "0 for the largest that the room holds."


class GridSize(Model):
    reels: int = measure(0, 0, MAX_REELS, "Reels", "auto", _BEFORE_A_ROUND)
    rows: int = measure(0, 0, MAX_ROWS, "Rows", "auto", _BEFORE_A_ROUND)
    reel_gap: int = measure(0, 0, 200, "Gap between reels")
    row_gap: int = measure(0, 0, 200, "Gap between rows")


class CellSize(Model):
    """In the pixels of the layer `reels`."""

    room_width: int = measure(640, 50, 4096, "Room's width", about="What fitted cells may fill.")
    room_height: int = measure(640, 50, 4096, "Room's height", about="What fitted cells may fill.")
    cell_width: int = measure(0, 0, 1000, "Cell's width", "auto px", _FITTED)
    cell_height: int = measure(0, 0, 1000, "Cell's height", "auto px", f"Symbols grow with it. {_FITTED}")


class LandscapeCellSize(CellSize):
    room_width: int = measure(820, 50, 4096, "Room's width", about="What fitted cells may fill.")
    room_height: int = measure(470, 50, 4096, "Room's height", about="What fitted cells may fill.")


class Motion(Model):
    style: Literal["spinning", "drop_in"] = Field(
        "spinning", title="Style", description="With drop-in, the old symbols fall out and new ones fall in."
    )
    lift: Number = measure(0.2, 0, 1, "Lift", "cells", "How far symbols rise before they start.")
    lift_ease: Ease = Field("Sine.easeInOut", title="Lift's ease")
    bounce: Number = measure(0.16, 0, 1, "Bounce", "cells", "How far symbols overshoot or hop as they land.")
    bounce_ease: Ease = Field("Quad.easeOut", title="Bounce's ease")
    drop_ease: Ease = Field("Quad.easeIn", title="Drop-in's ease", description="Only for drop-in.")
    cascade_ease: Ease = Field("Bounce.easeOut", title="Cascade's ease")
    expand_ease: Ease = Field("Cubic.easeOut", title="Wild's ease", description="As it fills its reel.")


class ReelSettings(Model):
    grid: GridSize = Field(GridSize(), title="Grid")
    landscape: LandscapeCellSize = Field(LandscapeCellSize(), title="Cells in landscape")
    portrait: CellSize = Field(CellSize(), title="Cells in portrait")
    motion: Motion = Field(Motion(), title="Motion")
    anticipation: Anticipation = Field(Anticipation(), title="Anticipation")


AIM, ANTICIPATE, REACT, SHOW_WINS = "reels.aim", "reels.anticipate", "reels.react", "reels.show_wins"
REEL_CLIPS = (
    "symbol_idle", "reel_frame", "reel_strip", "reel_anticipate", "reel_expand", "reel_held", "reel_release",
    "cell_locked", "cell_marked", "cell_multiplier", "cell_raise", "win_label",
)  # fmt: skip
"""Those that the part plays on and around the reels, besides the symbol table's."""
