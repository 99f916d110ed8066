"""The Review menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.commands import Command
from ui.review.decisions import decide
from ui.review.new_versions import capture_candidate, capture_gaps, link_address, link_file
from ui.review.reviewer import ask_name
from ui.review.scope_dialog import choose_scope
from ui.review.words import MODES
from ui.review_state.view import PEN_COLOURS, Mode
from ui.workbench import Workbench


def review_commands(window: QWidget, bench: Workbench) -> Sequence[Sequence[Command]]:
    desk = bench.review

    def has_version() -> bool:
        return desk.in_player and desk.version is not None

    return [
        [
            Command(
                "capture_candidate",
                "&Capture as Candidate…",
                partial(capture_candidate, window, bench),
                "Ctrl+R",
                enabled=lambda: not desk.watch.seen,
            ),
            Command("capture_gaps", "Capture All &Missing and Stale", partial(capture_gaps, window, bench)),
            Command("link_file", "Add an Outside &File…", partial(link_file, window, bench)),
            Command("link_address", "Add a &URL…", partial(link_address, window, bench)),
        ],
        _looking(bench),
        [
            Command("write_note", "Write a &Note", desk.want_note, "W", enabled=has_version),
            Command(
                "draw",
                "&Draw",
                lambda: desk.view.take_pen("" if desk.view.pen else PEN_COLOURS["Red"]),
                "Shift+W",
                "mdi6.draw",
                about="Draw on the picture, for a note",
                checked=lambda: bool(desk.view.pen),
                enabled=has_version,
            ),
            Command(
                "approve",
                "&Approve…",
                partial(decide, window, bench, "approved"),
                "Ctrl+Return",
                enabled=has_version,
            ),
            Command(
                "request_changes",
                "Re&quest Changes…",
                partial(decide, window, bench, "changes-requested"),
                "Ctrl+Shift+Return",
                enabled=has_version,
            ),
            Command("reviewer", "&Your Name…", partial(ask_name, window)),
        ],
        [Command("checklist_scope", "Checklist Sc&ope…", partial(choose_scope, window, bench))],
    ]


def _looking(bench: Workbench) -> list[Command]:
    desk, view = bench.review, bench.review.view

    def has_two() -> bool:
        return desk.in_player and desk.other is not None

    def mode_command(number: int, mode: Mode) -> Command:
        title, icon = MODES[mode]
        return Command(
            f"show_{mode}",
            title,
            partial(view.show, mode),
            f"Alt+{number}",
            icon,
            checked=lambda: view.mode == mode,
            enabled=has_two,
            submenu="Com&pare",
        )

    return [
        Command(
            "board",
            "&Board",
            lambda: desk.show_board(not desk.on_board),
            "B",
            "mdi6.view-grid-outline",
            about="Every state, with its reference",
            enabled=lambda: desk.watch.seen,
        ),
        Command(
            "next_waiting",
            "Ne&xt in the Queue",
            desk.choose_next_waiting,
            "Ctrl+Down",
            enabled=lambda: desk.watch.seen and desk.next_waiting is not None,
        ),
        *(mode_command(number, mode) for number, mode in enumerate(MODES, 1)),
        Command(
            "flip",
            "F&lip",
            view.flip,
            "V",
            "mdi6.swap-horizontal",
            about="Flip between A and B, in place",
            enabled=has_two,
            submenu="Com&pare",
        ),
    ]
