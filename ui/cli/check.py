"""`winstage check`, and the checklist's `sign-off` and `scope`."""

import json
from typing import Annotated, Literal

import typer

from ui.cli.options import ProjectArgument

FAILED = 1


def check(
    folder: ProjectArgument,
    as_json: Annotated[bool, typer.Option("--json", help="Print a list for scripts.")] = False,
    market: Annotated[
        str | None, typer.Option(metavar="NAME", help="Also hold the scenarios to this market, such as gb.")
    ] = None,
    skip_flashing: Annotated[
        bool, typer.Option("--skip-flashing", help="Draw nothing, and so save some seconds after an edit.")
    ] = False,
) -> None:
    """Go through the checklist, assets, effects and flashing. Exits with 1 if anything is an error."""
    from studio.base.terminal import printable
    from studio.checks.broken_clips import broken_clips
    from studio.checks.checklist import checklist_from
    from studio.checks.finding import SEVERITY_WORDS, tally
    from studio.checks.registry import Checker, gravest_first
    from studio.checks.rules.flashes import flashing_rule
    from studio.checks.rules.market import market_findings
    from studio.project.market_library import market_named
    from studio.project.media import Media
    from studio.project.storage import open_stored, project_root
    from ui.background.flash_drawing import draw_on_two_cores

    stored = open_stored(root := project_root(folder))
    project, media = stored.project, Media(root, stored.project.assets.assets)
    other = None if market is None else market_named(project, market)
    found = broken_clips(stored.broken)
    if other and other != project.settings.market:
        found += market_findings(project, media, other)
    found += Checker().findings(project, media)
    if not skip_flashing:
        found = gravest_first(found + flashing_rule(draw_on_two_cores).run(project, media))
    if as_json:
        fields = ("rule", "severity", "where", "message")
        typer.echo(
            json.dumps([{field: getattr(each, field) for field in fields} for each in found], indent=2)
        )
    else:
        for each in found:
            line = f"{SEVERITY_WORDS[each.severity]}: {each.where}: {each.message} [{each.rule}]"
            typer.echo(printable(line))
        typer.echo("\nChecklist" if found else "Checklist")
        for item in checklist_from(found, project):
            typer.echo(f"  {item.state:<14}  {item.key:<12}  {item.text}")
        typer.echo(f"\n{tally(found)}")
    if any(each.severity == "error" for each in found):
        raise typer.Exit(FAILED)


def sign_off(
    folder: ProjectArgument,
    item: Annotated[str, typer.Argument(metavar="ITEM", help="The item of the checklist: diagram or todos.")],
    by: Annotated[str, typer.Option(metavar="NAME", help="Who vouches for it.")],
) -> None:
    """Sign off an item of the checklist that only a person can decide."""
    from studio.checks.sign_off import signing
    from studio.project.edits import edited
    from studio.project.storage import save_project
    from ui.cli.projects import open_project

    root, project = open_project(folder)
    save_project(edited(project, signing(project, item.strip().lower(), by)), root, project)


def scope(
    folder: ProjectArgument,
    item: Annotated[str, typer.Argument(metavar="ITEM", help="As `check` lists it, such as popups.")],
    side: Annotated[Literal["in", "out"], typer.Argument(metavar="in|out")],
) -> None:
    """Leave an item of the checklist out of the game's scope, or take it in again."""
    from studio.checks.scope import scoping
    from studio.project.edits import edited
    from studio.project.storage import save_project
    from ui.cli.projects import open_project

    root, project = open_project(folder)
    save_project(edited(project, scoping(project, {item.strip().lower(): side == "in"})), root, project)
