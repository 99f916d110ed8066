"""`winstage ref compare`: a screen recording of the real game, against a reference."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from studio.base.errors import InputError
from studio.base.terminal import printable
from ui.cli.options import ProjectArgument
from ui.cli.progress import progress_bar
from ui.cli.qt import require_qt

if TYPE_CHECKING:
    from studio.references.build_result import BuildResult, Timed

FAILED = 1


def compare(
    folder: ProjectArgument,
    ref_id: Annotated[str, typer.Argument(metavar="ID", help="Such as VIS-HEDGE-WIN-01.")],
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="An MP4, MOV, WebM or MKV.")],
    tolerance: Annotated[float, typer.Option(metavar="MS", help="How early or late is still on time.")] = 100,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    number: Annotated[
        int | None,
        typer.Option("--version", metavar="N", help="By default, the approved one, or else the current one."),
    ] = None,
    by: Annotated[str, typer.Option(metavar="NAME", help="Who made the comparison.")] = "",
    keep: Annotated[bool, typer.Option(help="Keep the result with the reference, as evidence.")] = True,
) -> None:
    """Say what is early, late or missing in a screen recording of the real game."""
    from studio.build_comparison import comparing
    from studio.build_comparison.video_places import remember_place
    from studio.project.storage import project_root
    from studio.references.build_result import MAX_TOLERANCE_MS
    from studio.references.store import load_reference

    if not 0 <= tolerance <= MAX_TOLERANCE_MS:
        raise InputError(f"is 0 to {MAX_TOLERANCE_MS:,} ms, not {tolerance:g}", "--tolerance")
    reference = load_reference(root := project_root(folder), ref_id)
    version = comparing.version_to_compare(reference, number)
    require_qt(need_window=False)
    from ui.drawing.offscreen import start_offscreen
    from ui.drawing.renderer import StageRenderer

    start_offscreen()
    with progress_bar("Comparing") as progress:
        result = comparing.compare_build(root, version, video, tolerance, StageRenderer, progress)
    if as_json:
        typer.echo(json.dumps({"id": reference.id, "version": version.number} | _plain(result), indent=2))
    else:
        for line in _lines(f"{reference.id} v{version.number}", result):
            typer.echo(printable(line))
    for notice in result.notices:
        typer.echo(f"winstage: {notice}", err=True)
    if keep:
        comparing.keep(root, reference.id, version, result, by)
        remember_place(result, video)
    if result.outcome != "matches":
        raise typer.Exit(FAILED)


def _plain(result: "BuildResult") -> dict[str, Any]:
    def row(timed: "Timed", called: str) -> dict[str, Any]:
        fields = timed.model_dump(mode="json")
        return {called: fields.pop("name")} | fields | {"drift_ms": timed.drift_ms}

    return (
        {"outcome": result.outcome}
        | result.model_dump(mode="json")
        | {
            "phases": [row(each, "path") for each in result.phases],
            "end": result.end and row(result.end, "name"),
            "sounds": [row(each, "key") for each in result.sounds],
        }
    )


def _lines(title: str, result: "BuildResult") -> Iterator[str]:
    from studio.references.build_result_words import causes, in_runs, run_in_words, summary_in_words

    if result.offset_ms is not None:
        yield f"{title} begins at {result.offset_ms / 1000:.3f} s of {result.video}"
        tables = {"Phase": [(each.name, each) for each in result.seen]}
        if any(each.verdict != "unknown" for each in result.sounds):
            tables["Sound"] = [(run_in_words(*run), run[0]) for run in in_runs(result.sounds)]
        width = max(len(name) for kind, rows in tables.items() for name in (kind, *dict(rows)))
        for kind, rows in tables.items():
            yield ""
            yield f"{kind:{width}}  {'Due, ms':>8}  {'Found':>8}"
            yield from (f"{name:{width}}  {_cells(each)}" for name, each in rows)
        yield ""
        yield from causes(result)
    yield summary_in_words(result)


def _cells(timed: "Timed") -> str:
    from studio.references.build_result_words import verdict_in_words

    found = "" if timed.found_ms is None else f"{timed.found_ms:z.0f}"
    why = f" ({timed.why[0].lower()}{timed.why[1:-1]})" if timed.why else ""
    return f"{timed.expected_ms:8.0f}  {found:>8}  {verdict_in_words(timed)}{why}"
