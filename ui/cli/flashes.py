"""`winstage flashes`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from ui.cli.check import FAILED
from ui.cli.progress import progress_bar


def flashes(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="MP4, MOV, WebM, MKV, AVI, GIF and others.")],
    standard: Annotated[
        Literal["wcag", "broadcast"], typer.Option(help="WCAG 2.3.1, or television's ITU-R BT.1702.")
    ] = "wcag",
    as_json: Annotated[bool, typer.Option("--json", help="Print an object for scripts.")] = False,
) -> None:
    """Look for flashing that may cause a seizure. Exits with 1 if the video fails."""
    from studio.base.plurals import counted
    from studio.base.time import timecode, to_ms
    from studio.flashes.standards import TITLES
    from studio.flashes.video import VideoFile

    file = VideoFile(video)
    with progress_bar("Looking for flashes") as progress:
        hazards = file.hazards(standard, lambda time: progress(time, file.length))
    if as_json:
        report = {
            "standard": standard,
            "verdict": "fail" if hazards else "pass",
            "frames": file.frames_read,
            "duration_ms": round(to_ms(file.length)),
            "width": file.size[0],
            "height": file.size[1],
            "findings": [each.as_json() for each in hazards],
        }
        typer.echo(json.dumps(report, indent=2))
    else:
        for each in hazards:
            left, top, width, height = each.box
            typer.echo(
                f"{each.when}: {each.what} over {each.extent}, within {width}×{height} at {left},{top}"
            )
        verdict = "Fails" if hazards else "No flashing found beyond the limits of"
        looked = f"{counted(file.frames_read, 'frame')}, {timecode(file.length)}"
        typer.echo(f"{verdict} {TITLES[standard]} ({looked}).")
    if hazards:
        raise typer.Exit(FAILED)
