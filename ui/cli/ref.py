"""`winstage ref`: reading and reviewing visual references."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from studio.base.errors import InputError
from ui.cli import ref_capture
from ui.cli.options import ProjectArgument

if TYPE_CHECKING:
    from studio.references.record import Reference

app = typer.Typer(help="Capture, review and verify visual references.", no_args_is_help=True)
for _command in (ref_capture.add, ref_capture.update, ref_capture.verify):
    app.command()(_command)

Id = Annotated[str, typer.Argument(metavar="ID", help="Such as VIS-HEDGE-WIN-01.")]
By = Annotated[str, typer.Option(metavar="NAME", help="Whose word this is.")]
Comment = Annotated[str, typer.Option(metavar="TEXT")]
Number = Annotated[int | None, typer.Option("--version", metavar="N", help="The current one by default.")]


@app.command("list")
def list_(folder: ProjectArgument, as_json: Annotated[bool, typer.Option("--json")] = False) -> None:
    """List the references, with their status and whether they are stale."""
    from dataclasses import asdict

    from studio.references.store import load_references
    from studio.references.summary import summarise

    judge = ref_capture.open_judge(folder)
    references, broken = load_references(judge.root)
    lines = summarise(judge, references)
    if as_json:
        typer.echo(json.dumps([asdict(line) for line in lines], indent=2))
    else:
        width = max((len(line.id) for line in lines), default=0)
        for line in lines:
            status = line.status + (", stale" if line.stale else "")
            typer.echo(f"{line.id:{width}}  {status:16}  {line.link}".rstrip())
        if not (lines or broken):
            typer.echo("winstage: no references yet; `winstage ref update` captures every state", err=True)
    ref_capture.report(broken)


@app.command()
def show(folder: ProjectArgument, ref_id: Id) -> None:
    """Show a reference's versions, what has changed since each, and its history."""
    from studio.references.changes import changes
    from studio.references.history import Decision, Note, Withdrawal
    from studio.references.store import load_reference

    judge = ref_capture.open_judge(folder)
    reference = load_reference(judge.root, ref_id)
    lines = [f"{reference.id}  {reference.status}", f"Proves: {reference.proves}"]
    for version in reference.versions:
        found = changes(judge, version)
        facts = (
            version.type,
            version.option and f"option {version.option}",
            reference.verdict(version.number),
            "stale" if found else "",
        )
        lines += ["", f"v{version.number}  {version.link}  ({', '.join(filter(None, facts))})"]
        lines += [f"    played: {version.played}"] if version.played else []
        lines += [f"    {change}" for change in found]
        for entry in (each for each in reference.history if each.version == version.number):
            if isinstance(entry, Decision):
                said = entry.verdict + (f": {entry.comment}" if entry.comment else "")
            elif isinstance(entry, Note):
                closed = "withdrawn" if entry.id in reference.withdrawn else "resolved"
                state = "open" if entry in reference.open_notes else closed
                said = f"note {entry.id} ({state}) on {entry.place}: {entry.text or 'a drawing'}"
            elif isinstance(entry, Withdrawal):
                said = f"withdrew {reference.entry_in_words(entry.of)}"
            else:
                said = f"{'resolved' if entry.resolved else 'reopened'} note {entry.note}"
            lines.append(f"    {entry.at.astimezone():%Y-%m-%d %H:%M}  {entry.by}  {said}")
    for line in lines:
        typer.echo("".join(char if char.isprintable() else " " for char in line))


@app.command()
def approve(
    folder: ProjectArgument, ref_id: Id, by: By, comment: Comment = "", number: Number = None
) -> None:
    """Approve a capture, and the values that it was made from."""
    from studio.references import review

    judge = ref_capture.open_judge(folder)
    reference = review.approve(judge.root, ref_id, by, comment, number)
    for note in reference.open_notes:
        typer.echo(f"winstage: note {note.id} is still open: {note.text!r}", err=True)
    if judge.is_stale(reference.approved):
        typer.echo("winstage: it is stale; `winstage ref restore` brings its values back", err=True)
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
    from studio.references.changes import changes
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
    from studio.references import pruning

    for path in pruning.prune(root := _root(folder), dry_run):
        typer.echo(path.relative_to(root).as_posix())


@app.command()
def merge(folder: ProjectArgument) -> None:
    """Settle git's conflicts in the records, keeping both sides' notes and decisions. Prints their paths."""
    from studio.base.errors import InputError
    from studio.base.files import ConflictError
    from studio.references.conflicts import join_sides
    from studio.references.store import load_references

    root, problems = _root(folder), []
    for error in load_references(root).broken:
        if isinstance(error, ConflictError):
            try:
                join_sides(root, Path(error.source))
                typer.echo(error.source)
            except InputError as refusal:
                problems.append(refusal)
    ref_capture.report(problems)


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
    ref_capture.report([InputError(line, file, "not applied") for line in imported.refused])


def _root(folder: Path) -> Path:
    from studio.project.storage import project_root

    return project_root(folder)


def _print_decision(reference: "Reference") -> None:
    decision = reference.decisions[-1]
    typer.echo(f"{reference.id} v{decision.version} {decision.verdict}")
