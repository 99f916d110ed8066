"""`winstage ref`: reading and reviewing visual references."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studio.base.errors import InputError
from studio.base.terminal import printable
from ui.cli import ref_capture, ref_compare
from ui.cli.options import ProjectArgument

if TYPE_CHECKING:
    from studio.references.record import Reference

app = typer.Typer(help="Capture, review and verify visual references.", no_args_is_help=True)
for _command in (ref_capture.add, ref_capture.update, ref_capture.verify, ref_compare.compare):
    app.command()(_command)

Id = Annotated[str, typer.Argument(metavar="ID", help="Such as VIS-HEDGE-WIN-01.")]
By = Annotated[str, typer.Option(metavar="NAME", help="Whose word this is.")]
Comment = Annotated[str, typer.Option(metavar="TEXT")]
Number = Annotated[
    int | None,
    typer.Option(
        "--version",
        metavar="N",
        help="By default, evidence that has just been added, or else the current one.",
    ),
]


@app.command("list")
def list_(folder: ProjectArgument, as_json: Annotated[bool, typer.Option("--json")] = False) -> None:
    """List the references, with their status and whether they are stale."""
    from dataclasses import asdict

    from studio.references.store import load_references
    from studio.references.summary import summarise

    judge = ref_capture.open_judge(folder)
    references, broken = load_references(judge.root, timing=judge.project.timing)
    lines = summarise(judge, references)
    if as_json:
        typer.echo(json.dumps([asdict(line) for line in lines], indent=2))
    else:
        width = max((len(line.id) for line in lines), default=0)
        statuses = [line.status + ", disputed" * line.disputed + ", stale" * line.stale for line in lines]
        room = max([16, *map(len, statuses)])
        for line, status in zip(lines, statuses, strict=True):
            evidence = f"  evidence: {', '.join(line.evidence)}" if line.evidence else ""
            typer.echo(f"{line.id:{width}}  {status:{room}}  {line.link}{evidence}".rstrip())
        if not (lines or broken):
            typer.echo("winstage: no references yet; `winstage ref update` captures every state", err=True)
    ref_capture.report(broken)


@app.command()
def show(folder: ProjectArgument, ref_id: Id) -> None:
    """Show a reference's versions, what has changed since each, and its history."""
    from studio.references.store import load_reference
    from ui.cli.ref_show import reference_lines

    judge = ref_capture.open_judge(folder)
    for line in reference_lines(judge, load_reference(judge.root, ref_id)):
        typer.echo(printable(line))


@app.command()
def approve(
    folder: ProjectArgument, ref_id: Id, by: By, comment: Comment = "", number: Number = None
) -> None:
    """Approve a capture, and the values that it was made from."""
    from studio.references import review
    from studio.references.decision_words import decision_in_words
    from studio.references.store import load_reference

    judge = ref_capture.open_judge(folder)
    before = load_reference(judge.root, ref_id)
    reference = review.approve(judge.root, ref_id, by, comment, number, before)
    version = reference.version(reference.decisions[-1].version)
    for objection in before.standing.against(version.number):
        _remark(f"this overrules an objection: {decision_in_words(objection)}")
    for note in reference.open_notes:
        _remark(f"note {note.id} is still open: {note.text or 'a drawing'}")
    if judge.is_stale(version):
        _remark("it is stale; `winstage ref restore` brings its values back")
    _print_decision(reference)


@app.command()
def request_changes(
    folder: ProjectArgument, ref_id: Id, by: By, comment: Comment = "", number: Number = None
) -> None:
    """Send a capture back to the artist. This withdraws its approval, if it has one."""
    from studio.references import review

    _print_decision(review.request_changes(_root(folder), ref_id, by, comment, number))


@app.command()
def note(
    folder: ProjectArgument,
    ref_id: Id,
    by: By,
    text: Annotated[str, typer.Argument(metavar="[TEXT]", show_default=False)] = "",
    frame: Annotated[int, typer.Option(metavar="N", min=1, help="Counted from 1.")] = 1,
    to_frame: Annotated[int | None, typer.Option(metavar="N", min=1, help="The last of a range.")] = None,
    number: Number = None,
    resolve: Annotated[str | None, typer.Option(metavar="NOTE", help="Resolve this note instead.")] = None,
    reopen: Annotated[str | None, typer.Option(metavar="NOTE", help="Open this note again instead.")] = None,
) -> None:
    """Leave a note on a frame or a range, and print the note's id."""
    from studio.references import review

    if sum(map(bool, (text, resolve, reopen))) != 1:
        raise InputError("give one of the note's TEXT, --resolve NOTE and --reopen NOTE")
    if other := resolve or reopen:
        review.resolve_note(_root(folder), ref_id, other, by, resolved=bool(resolve))
    else:
        frames = frame - 1, None if to_frame is None else to_frame - 1
        typer.echo(review.add_note(_root(folder), ref_id, by, text, *frames, (), number).notes[-1].id)


@app.command()
def restore(
    folder: ProjectArgument,
    ref_id: Id,
    number: Annotated[
        int | None, typer.Option("--version", metavar="N", help="The approved one by default.")
    ] = None,
) -> None:
    """Put back the values that a version uses, and print those that this replaces."""
    from studio.project.edits import edited
    from studio.project.storage import save_project
    from studio.references import restore as restoring
    from studio.references.stale_reasons import changes
    from studio.references.store import load_reference

    judge = ref_capture.open_judge(folder)
    reference = load_reference(judge.root, ref_id)
    version = reference.approved if number is None else reference.version(number)
    if version is None:
        raise InputError("has no approved version; choose one with --version", reference.id)
    undone = changes(judge, version)
    save_project(edited(judge.project, restoring.restore(judge, version)), judge.root, judge.project)
    for change in undone:
        typer.echo(f"undone: {change}")
    typer.echo(f"{reference.id} v{version.number} is current")


@app.command()
def prune(
    folder: ProjectArgument,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would be removed.")] = False,
) -> None:
    """Remove the kept values and media that no version uses any more, and print their paths."""
    from studio.references import prune_kept

    for path in prune_kept.prune(root := _root(folder), dry_run):
        typer.echo(path.relative_to(root).as_posix())


@app.command()
def merge(folder: ProjectArgument) -> None:
    """Settle git's conflicts in the references, keeping all that both sides have. Prints their paths."""
    from studio.references.decision_words import disputes_in_words
    from studio.references.git_merge.settle import merge_references
    from studio.references.store import record_path

    merged = merge_references(root := _root(folder))
    for reference in merged.references:
        typer.echo(record_path(root, reference.id))
    for remark in merged.remarks:
        _remark(remark)
    for reference in merged.references:
        for dispute in disputes_in_words(reference):
            _remark(f"{reference.id} {dispute}")
    if not merged.problems:
        _remark(
            "the references are merged; finish with `git add -A` and a commit"
            if merged.references
            else "nothing to merge"
        )
    ref_capture.report(merged.problems)


@app.command()
def send(
    folder: ProjectArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="An .html.")],
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="All that wait by default.")
    ] = None,
) -> None:
    """Write one offline page on which a producer can compare, note and decide."""
    from ui.handoff.jobs import write_review_page

    judge = ref_capture.open_judge(folder)
    sent = write_review_page(judge.root, judge.project, output, ids or (), lambda _done, _total: None)
    typer.echo(f"winstage: {sent.size_bytes / 2**20:.1f} MB, with {', '.join(sent.ids)}", err=True)
    typer.echo(output)
    ref_capture.report(sent.left_out)


@app.command()
def import_review(folder: ProjectArgument, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Add the notes and decisions that were saved from a review page."""
    from studio.handoff.replies import import_reply

    imported = import_reply(_root(folder), file)
    for line in imported.added:
        typer.echo(line)
    for line in imported.known:
        typer.echo(f"winstage: already on record: {line}", err=True)
    for line in imported.notices:
        typer.echo(f"winstage: {line}", err=True)
    ref_capture.report([InputError(line, file, "not applied") for line in imported.refused])


def _root(folder: Path) -> Path:
    from studio.project.storage import project_root

    return project_root(folder)


def _remark(words: str) -> None:
    typer.echo(f"winstage: {printable(words)}", err=True)


def _print_decision(reference: "Reference") -> None:
    decision = reference.decisions[-1]
    if reference.version(decision.version) in reference.evidence:
        current = reference.version().number
        waiting = f"; v{current} still waits, and `--version {current}` decides on it" * reference.waits
        _remark(f"v{decision.version} is evidence, which leaves the studio's captures as they are{waiting}")
    typer.echo(f"{reference.id} v{decision.version} {decision.verdict}")
