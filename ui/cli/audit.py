"""`winstage audit`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ui.cli.options import PlayOptions, ProjectArgument
from ui.cli.progress import progress_bar

if TYPE_CHECKING:
    from studio.audit.report import Report


def audit(
    folder: ProjectArgument,
    rounds: Annotated[Path, typer.Option(metavar="PATH", help="A file of rounds, or a published folder.")],
    mode: Annotated[str | None, typer.Option(metavar="NAME", help="Only this mode of the folder.")] = None,
    market: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A market's profile, such as gb.", show_default="the project's"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    fast: Annotated[bool, typer.Option("--fast", help="With Fast Play on.")] = False,
    portrait: Annotated[bool, typer.Option("--portrait", help="In the portrait layout.")] = False,
    bet: Annotated[
        list[str] | None, typer.Option(metavar="HAND:STAGE:STAKE", help="On every card round. Repeatable.")
    ] = None,
    save_picks: Annotated[
        bool, typer.Option("--save-picks", help="Add the picked rounds to the project, as scenarios.")
    ] = False,
    capture_picks: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Make a video of each picked round there.")
    ] = None,
) -> None:
    """Play every round unseen: what breaks a market's rules, how often each thing is seen, which to watch."""
    from studio.audit.printing import as_data, as_lines
    from studio.audit.run import audit_rounds
    from studio.audit.terms import Terms
    from studio.base.terminal import printable
    from studio.project.market_library import market_named
    from ui.cli.projects import open_project
    from ui.cli.takes import chosen_bets

    root, project = open_project(folder, ["*"] * save_picks)
    profile = project.settings.market if market is None else market_named(project, market)
    bets = chosen_bets(project, PlayOptions(rounds=rounds, bet=bet))
    terms = Terms(project, profile, fast, "portrait" if portrait else "landscape", bets, root)
    with progress_bar("Auditing") as progress:
        report = audit_rounds(rounds, terms, mode, progress)
    typer.echo(
        json.dumps(as_data(report), indent=2) if as_json else "\n".join(map(printable, as_lines(report)))
    )
    if save_picks:
        _save_picks(report, root)
    if capture_picks:
        _capture_picks(report, root, capture_picks)
    raise typer.Exit(1 if report.findings else 0)


def _save_picks(report: "Report", root: Path) -> None:
    from studio.audit.pick_outputs import adding, new_scenarios
    from studio.project.edits import edited
    from studio.project.storage import save_project

    project = report.terms.project
    if scenarios := new_scenarios(report, project):
        save_project(edited(project, adding(scenarios, project)), root, project)
    typer.echo(f"winstage: new scenarios: {', '.join(scenarios) or 'none'}", err=True)


def _capture_picks(report: "Report", root: Path, folder: Path) -> None:
    from studio.audit.pick_outputs import capture_jobs
    from studio.base.files import naming
    from ui.cli.capture import run_with_progress

    with naming(folder, "created"):
        folder.mkdir(parents=True, exist_ok=True)
    for job in capture_jobs(report, root, report.terms.project, folder):
        run_with_progress(job)
        typer.echo(f"winstage: captured {job.output}", err=True)
