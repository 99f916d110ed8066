"""The ROUND and PLAY options that several commands share."""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from studio.base.time import Ticks, from_ms

MAX_MS = 86_400_000

ProjectArgument = Annotated[Path, typer.Argument(metavar="PROJECT", help="The project's folder.")]
PhaseOption = Annotated[str | None, typer.Option(metavar="NAME", help="A phase's path or name.")]
FromOption = Annotated[
    float | None, typer.Option("--from", metavar="MS", help="From the start of the round or the phase.")
]
ToOption = Annotated[float | None, typer.Option("--to", metavar="MS", help="Counted as --from is.")]
FpsOption = Annotated[int | None, typer.Option(metavar="N", help="Frames a second; 60 for a video.")]
SizeOption = Annotated[str | None, typer.Option(metavar="WxH", help="The stage's size for a video.")]


def ticks(ms: float, flag: str, lowest: float = 0) -> Ticks:
    if math.isnan(ms) or not lowest <= ms <= MAX_MS:
        raise typer.BadParameter(f"{ms:g} is not between {lowest:.0f} and {MAX_MS} ms", param_hint=flag)
    return from_ms(ms)


@dataclass(frozen=True)
class PlayOptions:
    scenario: Annotated[str | None, typer.Option(metavar="NAME", help="One of the project's scenarios.")] = (
        None
    )
    rounds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A file of rounds, or a published folder.")
    ] = None
    recording: Annotated[Path | None, typer.Option(metavar="FILE", help="A tester's .winrec file.")] = None
    today: Annotated[
        bool, typer.Option("--today", help="Play the recording with the project's values, not its own.")
    ] = False
    clip: Annotated[str | None, typer.Option(metavar="NAME", help="One clip alone, in place of a round.")] = (
        None
    )
    arguments: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="NAME=VALUE",
            help="A parameter of that clip: money in minor units, a place as X,Y.",
        ),
    ] = None
    mode: Annotated[str | None, typer.Option(metavar="NAME", help="One of that folder's modes.")] = None
    round_id: Annotated[str | None, typer.Option("--id", metavar="ID", help="A round in that file.")] = None
    bet: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HAND:STAGE:STAKE", help="2:flop:1.50 stakes 1.50 on the second hand. Repeatable."
        ),
    ] = None
    skip_at: Annotated[list[float] | None, typer.Option(metavar="MS", help="Skip then. Repeatable.")] = None
    reconnect_at: Annotated[
        list[float] | None, typer.Option(metavar="MS", help="Lose the connection then. Repeatable.")
    ] = None
    answer_delay: Annotated[
        float, typer.Option(metavar="MS", help="The server takes this long to answer.")
    ] = 0
    fast: Annotated[bool, typer.Option("--fast", help="Fast Play.")] = False
    mute: Annotated[bool, typer.Option("--mute", help="No sounds.")] = False
    no_effects: Annotated[bool, typer.Option("--no-effects", help="No particles and no sounds.")] = False
    portrait: Annotated[bool, typer.Option("--portrait", help="The portrait layout.")] = False
    fail_asset: Annotated[
        list[str] | None, typer.Option(metavar="KEY", help="Play as if it had not loaded. Repeatable.")
    ] = None
    seed: Annotated[int | None, typer.Option(metavar="N", help="The particles' seed.")] = None


def with_play_options(command: Callable[..., None]) -> Callable[..., None]:
    """Spread a command's `play: PlayOptions` into one option for each field."""
    own = [each for each in inspect.signature(command).parameters.values() if each.name != "play"]
    shared = [
        inspect.Parameter(
            each.name, inspect.Parameter.KEYWORD_ONLY, default=each.default, annotation=each.type
        )
        for each in fields(PlayOptions)
    ]

    @wraps(command)
    def spread(**given: Any) -> None:
        play = PlayOptions(**{each.name: given.pop(each.name, each.default) for each in shared})
        command(play=play, **given)

    spread.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
    spread.__annotations__ = {each.name: each.annotation for each in (*own, *shared)}
    return spread
