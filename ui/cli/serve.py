"""`winstage serve`."""

from pathlib import Path
from typing import Annotated

import typer

from ui.cli.options import ProjectArgument, ticks


def serve(
    folder: ProjectArgument,
    rounds: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A file of books, or a published folder.")
    ] = None,
    mode: Annotated[str | None, typer.Option(metavar="NAME", help="One of that folder's modes.")] = None,
    round_id: Annotated[
        str | None,
        typer.Option("--id", metavar="ID", help="Every spin is this book. Without it, each in turn."),
    ] = None,
    scenario: Annotated[
        str | None, typer.Option(metavar="NAME", help="A scenario that was made from a book.")
    ] = None,
    recording: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A tester's .winrec file: its rounds in turn.")
    ] = None,
    books: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Where the books of those two are, if not in the project's rounds."
        ),
    ] = None,
    game: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The game's build: the folder with its index.html.")
    ] = None,
    port: Annotated[int | None, typer.Option(metavar="N", help="0 takes any that is free.")] = None,
    balance: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="To start with, as in 25.00; else the project's.")
    ] = None,
    answer_delay: Annotated[
        float, typer.Option(metavar="MS", help="The server takes this long to answer.")
    ] = 0,
    faults: Annotated[
        list[str] | None,
        typer.Option(
            "--fault",
            metavar="CALL[:N]=FAULT",
            help="play:3=lost-answer, end-round=lost-request or play=ERR_MAINTENANCE. Repeatable.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Log each call as a line of JSON.")] = False,
    opens: Annotated[
        bool | None,
        typer.Option("--open/--no-open", help="Open the game in the browser. From a terminal, it does."),
    ] = None,
) -> None:
    """Play a round in the real game, with Winstage as its server.

    It prints its address, and then each call, until Ctrl+C.
    """
    import asyncio
    import sys

    from studio.base.errors import InputError
    from studio.game_server.build_folder import check_build
    from studio.play.server_faults import Faults
    from ui.cli import serving
    from ui.cli.projects import open_project

    if port and not 1024 <= port <= 65535:
        raise InputError("choose a port from 1024 to 65535, or 0 for any that is free", f"--port {port}")
    if game:
        check_build(game)
    elif opens:
        raise InputError("--open goes with --game")
    delay, plan = Faults(ticks(answer_delay, "--answer-delay")), serving.fault_plan(faults or ())
    root, project = open_project(folder, [scenario])
    wallet = serving.wallet(project.settings, balance)
    choice = serving.Choice(rounds, mode, round_id, scenario, recording, books)
    api, first = serving.api_for(choice, root, project, wallet)
    opens = bool(game) and sys.stdout.isatty() if opens is None else opens
    asyncio.run(serving.run(api, first, game, delay, plan, port, as_json=as_json, opens=opens))
