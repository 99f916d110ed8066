"""`winstage capture`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studio.base.errors import InputError
from ui.cli.options import (
    MAX_MS,
    FpsOption,
    FromOption,
    PhaseOption,
    PlayOptions,
    ProjectArgument,
    SizeOption,
    ToOption,
    ticks,
    with_play_options,
)
from ui.cli.progress import progress_bar

if TYPE_CHECKING:
    from studio.capture.job import CaptureJob


@with_play_options
def capture(
    folder: ProjectArgument,
    play: PlayOptions,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="An .mp4, .webm, .gif or .png.")
    ],
    kind: Annotated[
        str,
        typer.Option(
            "--as", metavar="FORMAT", help="sequence (a folder), storyboard or sheet (each a .png)."
        ),
    ] = "",
    phase: PhaseOption = None,
    from_ms: FromOption = None,
    to_ms: ToOption = None,
    fps: FpsOption = None,
    size: SizeOption = None,
    transparent: Annotated[
        bool, typer.Option("--transparent", help="The effects alone, on a transparent ground.")
    ] = False,
    strip: Annotated[
        bool, typer.Option("--strip", help="Add ID, timecode, phase, seed and sounds below the picture.")
    ] = False,
    label: Annotated[str, typer.Option(metavar="ID", help="The ID on the strip or the storyboard.")] = "",
    compact: Annotated[bool, typer.Option("--compact", help="A smaller video, made more slowly.")] = False,
    asset: Annotated[str | None, typer.Option(metavar="KEY", help="One skeleton alone, on black.")] = None,
    animation: Annotated[str | None, typer.Option(metavar="NAME", help="That skeleton's animation.")] = None,
) -> None:
    """Render a round, a phase or a range to a video, a GIF, pictures or a sprite sheet."""
    from studio.capture.formats import DEFAULT_FPS, format_of, parse_size
    from studio.capture.job import CaptureJob, capture_range, default_size
    from studio.flow.build import build_timeline
    from ui.cli.projects import open_project, print_unused_faults
    from ui.cli.takes import as_played, print_notices, single_take

    root, stored = open_project(folder, [play.scenario])
    project = as_played(root, stored, play)
    if asset is not None and play.clip is None:
        from ui.cli.skeletons import showing_alone

        stage = parse_size(size, f"--size {size}") if size else None
        project, clip = showing_alone(project, asset, animation, stage)
        play = replace(play, clip=clip)
    elif asset is not None or animation is not None:
        raise InputError("--animation goes with --asset, and that with no round or clip")
    round_id, take = single_take(project, play)
    timeline = build_timeline(project, take)
    print_notices(timeline.notices, round_id)
    start, end = capture_range(
        timeline,
        phase,
        None if from_ms is None else ticks(from_ms, "--from", -MAX_MS),
        None if to_ms is None else ticks(to_ms, "--to", -MAX_MS),
    )
    pixels = parse_size(size, f"--size {size}") if size else default_size(timeline, output, kind)
    rate = (format_of(output, kind).fps or DEFAULT_FPS) if fps is None else fps
    job = CaptureJob(
        root, project, take, start, end, rate, pixels, output, kind, transparent, strip, label, compact
    )
    run_with_progress(job)
    print_unused_faults(root, project)
    typer.echo(output)


def run_with_progress(job: "CaptureJob") -> None:
    from ui.cli.qt import require_qt

    require_qt(need_window=False)
    from ui.drawing.offscreen import capture_offscreen

    with progress_bar("Capturing") as progress:
        capture_offscreen(job, lambda done: progress(done, job.frames))
