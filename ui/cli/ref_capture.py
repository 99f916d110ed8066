"""The `winstage ref` commands that render."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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

if TYPE_CHECKING:
    from studio.references.capturing import Plan
    from studio.references.record import Reference, ReferenceType
    from studio.references.replay import Replay, Span
    from studio.references.staleness import Judge

FAILED, BAD_INPUT = 1, 2
_KINDS = {"video": "mp4", "GIF": "gif", "screenshot sequence": "sequence", "storyboard": "storyboard"}


@with_play_options
def add(
    folder: ProjectArgument,
    play: PlayOptions,
    phase: PhaseOption = None,
    from_ms: FromOption = None,
    to_ms: ToOption = None,
    fps: FpsOption = None,
    size: SizeOption = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--type", metavar="TYPE", help="video, webm, gif, sequence, storyboard or implementation."
        ),
    ] = None,
    strip: Annotated[bool, typer.Option("--strip", help="Add ID, timecode and more below it.")] = False,
    proves: Annotated[str | None, typer.Option(metavar="TEXT", help="What the reference proves.")] = None,
    ref_id: Annotated[
        str | None, typer.Option("--ref", metavar="ID", help="Add a version to this one, played as it was.")
    ] = None,
    option: Annotated[str, typer.Option(metavar="NAME", help="Name it as one option of an effect.")] = "",
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="Copy this in instead of capturing.")
    ] = None,
    url: Annotated[str | None, typer.Option("--url", metavar="URL", help="Link to this instead.")] = None,
    placeholder: Annotated[bool, typer.Option("--placeholder", help="Only reserve an ID.")] = False,
) -> None:
    """Capture a candidate, and print its ID last."""
    from studio.base.model import validate
    from studio.capture.formats import parse_size
    from studio.references import outside_versions
    from studio.references.add_version import Target, add_placeholder
    from studio.references.capturing import plan_capture
    from studio.references.record import Recipe
    from studio.references.replay import Replay
    from studio.references.staleness import Judge
    from studio.references.store import load_reference
    from ui.cli.takes import as_played, single_take

    judge = open_judge(folder, play.scenario)
    root, project = judge.root, as_played(judge.root, judge.project, play)
    judge = Judge(root, project)
    known = None if ref_id is None else load_reference(root, ref_id)
    if sources := (file is not None) + (url is not None) + placeholder:
        if sources > 1 or play != PlayOptions() or option or {from_ms, to_ms, fps, size} != {None}:
            raise InputError("--file, --url and --placeholder each go alone, with no options of a capture")
        if not (state := phase or (known and known.state)):
            raise InputError("name the state with --phase NAME")
        target, declared = Target(state, ref_id, proves), _type(kind) if kind else None
        if file is not None:
            reference = outside_versions.add_file(root, project, target, file, declared)
        elif url is not None:
            reference = outside_versions.add_url(root, project, target, url, declared)
        else:
            reference = add_placeholder(root, project, target)
    else:
        captured = known.current.captured if known and known.current else None
        earlier = captured.recipe if captured else None
        given: dict[str, Any] = dict(earlier or {})
        if captured and play == PlayOptions():
            judge = Judge(root, project := judge.with_its_round(captured))
        else:
            given["replay"] = Replay.of(project, single_take(project, play)[1], play.scenario)
            if option and earlier and play.seed not in (None, seed := earlier.replay.take.seed):
                raise InputError(f"its options are compared on one seed, which is {seed}", ref_id or "")
        if given["replay"] is not (earlier and earlier.replay) or {phase, from_ms, to_ms} != {None}:
            named = project.timing.path_now(known.state) if known else None
            own = named if named in project.vocabulary.phases else None
            given["span"] = _span(judge, given["replay"], phase or own, from_ms, to_ms)
        if kind and _kind(kind) != given.get("kind"):
            given = {"replay": given["replay"], "span": given["span"], "kind": _kind(kind)}
        asked = {"fps": fps, "size": size and parse_size(size, f"--size {size}"), "strip": strip or None}
        recipe = validate(Recipe, given | {key: value for key, value in asked.items() if value is not None})
        reference = _carry_out(
            plan_capture(root, project, recipe, ref_id=ref_id, proves=proves, option=option)
        )
    if reference.versions:
        added = reference.versions[-1]
        beside = f" as evidence beside v{reference.version().number}" if added in reference.evidence else ""
        typer.echo(f"winstage: added {added.link}{beside}", err=True)
    typer.echo(reference.id)


def update(
    folder: ProjectArgument,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be captured.")] = False,
) -> None:
    """Capture every state that has no reference, and every reference that is stale."""
    from studio.references.missing_and_stale import board, gaps, plan_gap
    from studio.references.store import load_references

    judge = open_judge(folder, "*")
    references, problems = load_references(judge.root, timing=judge.project.timing)
    for gap in gaps(judge, references):
        name = gap.reference.id if gap.reference else gap.state
        try:
            typer.echo(name if dry_run else _carry_out(plan_gap(judge, gap)).id)
        except InputError as error:
            problems.append(InputError(str(error), name))
    if unshown := [
        each.name for each in board(judge.project, references) if each.is_missing and not each.scenario
    ]:
        typer.echo(f"winstage: no scenario shows {', '.join(unshown)}", err=True)
    report(problems)


def verify(
    folder: ProjectArgument,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="DIR", help="For the pictures; a temporary folder by default."
        ),
    ] = None,
) -> None:
    """Render each approved reference again. Fail on one that is stale, altered, missing or different.

    Evidence must be intact. It also fails if there is no approved capture to verify.
    """
    from tempfile import mkdtemp

    from studio.base.files import atomic_output, naming
    from studio.project.own_files import refuse_own
    from studio.references import verify as verifying
    from studio.references.store import folders_without_records, load_references
    from ui.cli.capture import run_with_progress

    judge = open_judge(folder)
    references, broken = load_references(judge.root, timing=judge.project.timing)
    broken += [InputError("has captures but no record", each) for each in folders_without_records(judge.root)]
    for error in broken:
        typer.echo(f"broken: {error}")
    approved = [(each.id, each.approved) for each in references if each.approved]
    failures = 0
    for ref_id, version in approved:
        if (failure := verifying.verify(judge, version, run_with_progress)) is None:
            outcome = "ok" if version.captured else "intact" if version.file else "an address, not checked"
            typer.echo(f"{ref_id} v{version.number} {outcome}")
            continue
        failures += 1
        typer.echo(f"{ref_id} v{version.number} {failure.fault}: {failure.words}")
        if failure.picture:
            with naming(output or Path(), "written"):
                output = output or Path(mkdtemp(prefix="winstage-verify-"))
                refuse_own(judge.root, judge.project, picture := output / f"{ref_id}-difference.png")
                output.mkdir(parents=True, exist_ok=True)
            with atomic_output(picture) as partial:
                failure.picture.save(partial, "PNG")
            typer.echo(f"    {picture}")
    evidence_failures = _verify_evidence(judge, references)
    typer.echo(f"winstage: {failures} of {len(approved)} approved references failed", err=True)
    if idle := not any(version.file for _, version in approved):
        typer.echo("winstage: nothing was verified, since no capture is approved", err=True)
    if evidence_failures or failures or broken or idle:
        raise typer.Exit(FAILED)


def _verify_evidence(judge: "Judge", references: Sequence["Reference"]) -> int:
    """Gives the number of files that are missing or altered."""
    from studio.references import verify as verifying
    from ui.cli.capture import run_with_progress

    failures = 0
    for reference in references:
        for version in reference.evidence:
            outcome = "intact" if version.file else "at an address, not checked"
            if failure := verifying.verify(judge, version, run_with_progress):
                failures, outcome = failures + 1, f"{failure.fault}: {failure.words}"
            typer.echo(f"{reference.id} v{version.number} evidence {outcome}")
    return failures


def open_judge(folder: Path, scenario: str | None = None) -> "Judge":
    """It needs the scenarios that references play, and `scenario`, which may be `*`."""
    from studio.project.storage import project_root
    from studio.references.staleness import Judge
    from studio.references.store import load_references
    from ui.cli.projects import open_project

    def scenarios() -> Iterator[str | None]:
        yield scenario
        for reference in load_references(project_root(folder)).references:
            yield from (each.captured.recipe.replay.scenario for each in reference.versions if each.captured)

    return Judge(*open_project(folder, scenarios()))


def report(problems: Sequence[InputError]) -> None:
    for problem in problems:
        typer.echo(f"winstage: {problem}", err=True)
    if problems:
        raise typer.Exit(BAD_INPUT)


def _carry_out(plan: "Plan") -> "Reference":
    from studio.references.capturing import commit, discard
    from ui.cli.capture import run_with_progress

    try:
        run_with_progress(plan.job)
        return commit(plan)
    finally:
        discard(plan)


def _span(
    judge: "Judge", replay: "Replay", phase: str | None, from_ms: float | None, to_ms: float | None
) -> "Span":
    from studio.capture.job import capture_range
    from studio.flow.build import build_timeline
    from studio.references.replay import Span
    from ui.cli.takes import print_notices

    timeline = build_timeline(judge.project, replay.take_in(judge.project))
    print_notices(timeline.notices, replay.scenario or "")
    first = None if from_ms is None else ticks(from_ms, "--from", -MAX_MS)
    last = None if to_ms is None else ticks(to_ms, "--to", -MAX_MS)
    times = capture_range(timeline, phase, first, last)
    if phase is None:
        return Span.between(timeline, *times)
    return Span.of_phase(timeline.find_phase(phase).path, first or 0, last)


def _type(typed: str) -> "ReferenceType":
    from studio.references.record import TYPES

    words = set(typed.lower().replace("-", " ").replace("_", " ").split())
    if words in ({"mp4"}, {"webm"}):
        return "video"
    if words & {"png", "still", "jpg"} or words == {"screenshot"}:
        from studio.references.add_version import STILL_REFUSED

        raise InputError(STILL_REFUSED)
    for kind in TYPES:
        if words and words <= set(kind.lower().split()):
            return kind
    raise InputError(f"the types are {', '.join(TYPES)}", f"--type {typed}")


def _kind(typed: str) -> str:
    if (kind := _type(typed)) not in _KINDS:
        raise InputError(f"an {kind} comes from the game itself: give it with --file or --url")
    return "webm" if typed.lower() == "webm" else _KINDS[kind]
