"""Every command of the window. Menus, toolbars and shortcuts all come from this table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from studio.base.time import NEVER
from ui.exchange.commands import preset_commands
from ui.flow_document.commands import flow_document_command
from ui.game.commands import fault_commands, forcing_commands, hand_commands
from ui.lazy import Lazy
from ui.panels.rounds.commands import open_rounds_command
from ui.panels.timeline.commands import timeline_commands
from ui.record.commands import record_commands
from ui.review.commands import review_commands
from ui.stage.commands import emitter_commands, stage_commands
from ui.window import project_files
from ui.window.commands import Command, Menus
from ui.window.window_commands import help_commands, layout_commands
from ui.workbench import Workbench

if TYPE_CHECKING:
    from ui.window.main_window import MainWindow

Groups = Sequence[Sequence[Command]]


def command_table(window: "MainWindow", bench: Workbench) -> Menus:
    return {
        "&File": _file(window, bench),
        "&Edit": [*_edit(bench), emitter_commands(bench)],
        "&Preset": preset_commands(window, bench),
        "&Transport": _transport(bench),
        "&Game": _game(window, bench),
        "&Review": review_commands(window, bench),
        "&View": [
            *_view(bench),
            *stage_commands(window, bench),
            timeline_commands(window),
            *layout_commands(window),
        ],
        "&Help": help_commands(window),
    }


def _file(window: "MainWindow", bench: Workbench) -> Groups:
    def later(name: str) -> Callable[[], object]:
        return partial(Lazy(name), window, bench)

    return [
        [
            Command("new", "&New Project…", partial(project_files.new, window, bench), "Ctrl+N", "mdi6.plus"),
            Command(
                "open",
                "&Open Project…",
                partial(project_files.open_project, window, bench),
                "Ctrl+O",
                "mdi6.folder-open-outline",
            ),
            open_rounds_command(window, bench),
            *(
                Command(
                    f"sample_{template}",
                    title,
                    partial(project_files.open_sample, window, bench, template),
                    submenu="Open Sa&mple",
                )
                for title, template in project_files.TEMPLATES.items()
            ),
            Command("welcome", "&Welcome", lambda: window.welcome.show()),
        ],
        [
            Command("save", "&Save", partial(project_files.save, window, bench), "Ctrl+S"),
            Command("save_as", "Save &As…", partial(project_files.save_as, window, bench), "Ctrl+Shift+S"),
        ],
        [
            Command(
                "import_asset", "Import Art or Soun&d…", later("ui.panels.assets.importing:choose_and_import")
            )
        ],
        [
            Command("capture", "&Capture…", later("ui.capture.dialog:capture_video"), "Ctrl+E", "mdi6.video"),
            Command(
                "capture_frame",
                "Capture &Frame…",
                later("ui.capture.dialog:capture_frame"),
                "Ctrl+Shift+E",
                "mdi6.camera",
            ),
        ],
        [flow_document_command(window, bench)],
        [Command("quit", "&Quit", window.close, "Ctrl+Q")],
    ]


def _edit(bench: Workbench) -> Groups:
    history, document = bench.document.history, bench.document
    return [
        [
            Command(
                "undo",
                "&Undo",
                history.undo,
                "Ctrl+Z",
                "mdi6.undo",
                enabled=lambda: history.canUndo() and not document.dragging,
            ),
            Command(
                "redo",
                "&Redo",
                history.redo,
                "Ctrl+Shift+Z; Ctrl+Y",
                "mdi6.redo",
                enabled=lambda: history.canRedo() and not document.dragging,
            ),
        ]
    ]


def _transport(bench: Workbench) -> Groups:
    transport = bench.transport

    def jump(count: int) -> None:
        (transport.jump_phases if bench.playhead is transport else bench.review.jump_notes)(count)

    def jump_title(way: str) -> str:
        return f"{way} {'Phase' if bench.playhead is transport else 'Note'}"

    def loop_phase() -> None:
        phase = transport.timeline.phase_at(transport.time)
        transport.set_loop(phase.start, None if phase.end == NEVER else phase.end)

    return [
        [
            Command(
                "play",
                "&Play or Pause",
                lambda: bench.playhead.toggle_play(),
                "Space",
                "mdi6.play",
                "mdi6.pause",
                checked=lambda: bench.playhead.playing,
            ),
            Command("shuttle_back", "Play &Backwards", lambda: bench.playhead.shuttle(-1), "J"),
            Command("pause", "Pa&use", lambda: bench.playhead.pause(), "K"),
            Command(
                "shuttle_forward", "Play &Forwards, Faster Each Time", lambda: bench.playhead.shuttle(1), "L"
            ),
        ],
        [
            Command(
                "step_back", "Previous Frame", lambda: bench.playhead.step(-1), "Left", "mdi6.step-backward"
            ),
            Command(
                "step_forward", "Next Frame", lambda: bench.playhead.step(1), "Right", "mdi6.step-forward"
            ),
            Command(
                "previous_phase",
                "Previous Phase",
                partial(jump, -1),
                "Shift+Left",
                "mdi6.skip-previous",
                retitled=partial(jump_title, "Previous"),
            ),
            Command(
                "next_phase",
                "Next Phase",
                partial(jump, 1),
                "Shift+Right",
                "mdi6.skip-next",
                retitled=partial(jump_title, "Next"),
            ),
            Command(
                "go_to_start",
                "Go to the &Start",
                lambda: bench.playhead.seek(bench.playhead.loop_range[0]),
                "Home",
            ),
            Command("go_to_end", "Go to the &End", lambda: bench.playhead.go_to_end(), "End"),
        ],
        [
            Command(
                "loop",
                "&Loop",
                lambda: bench.playhead.set_looping(not bench.playhead.looping),
                "Ctrl+L",
                "mdi6.repeat",
                checked=lambda: bench.playhead.looping,
            ),
            Command(
                "loop_in",
                "Loop from Here",
                lambda: bench.playhead.set_loop(bench.playhead.time, bench.playhead.loop_out),
                "I",
                "mdi6.ray-start",
            ),
            Command(
                "loop_out",
                "Loop to Here",
                lambda: bench.playhead.set_loop(bench.playhead.loop_in, bench.playhead.time),
                "O",
                "mdi6.ray-end",
            ),
            Command(
                "loop_phase", "Loop This Phase", loop_phase, "P", enabled=lambda: bench.playhead is transport
            ),
            Command(
                "clear_loop",
                "Clear the Loop Range",
                lambda: bench.playhead.set_loop(None, None),
                "X",
                "mdi6.close",
                enabled=lambda: (bench.playhead.loop_in, bench.playhead.loop_out) != (None, None),
            ),
        ],
    ]


def _game(window: QWidget, bench: Workbench) -> Groups:
    programme = bench.programme

    def switch(name: str, title: str, keys: str, icon: str, about: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(programme.switches, name))

        return Command(
            name,
            title,
            lambda: programme.switch(**{name: not is_on()}),
            keys,
            icon,
            about=about,
            checked=is_on,
        )

    return [
        [
            Command("by_hand", "Play by &Hand", programme.play_by_hand, "Ctrl+H", "mdi6.gesture-tap"),
            Command("new_seed", "&New Seed", programme.new_seed, "N", "mdi6.dice-multiple-outline"),
        ],
        hand_commands(bench),
        forcing_commands(window, bench),
        fault_commands(programme),
        record_commands(window, bench),
        [
            Command(
                "skip", "&Skip", programme.skip, "S", "mdi6.debug-step-over", about="Skip, as a player would"
            ),
            Command(
                "clear_skips",
                "&Clear Skips and Drops",
                programme.clear_skips,
                "Shift+S",
                "mdi6.close",
                enabled=lambda: not programme.by_hand and bool(programme.entries),
            ),
        ],
        [
            switch("fast", "&Fast Play", "F", "mdi6.fast-forward", "Halve the deals, flips and spins"),
            switch("mute", "&Mute", "M", "mdi6.volume-off", "No sounds"),
            switch("no_effects", "No &Effects", "Shift+M", "mdi6.flash-off", "No particles and no sounds"),
        ],
    ]


def _view(bench: Workbench) -> Groups:
    programme = bench.programme
    return [
        [
            Command(
                "landscape",
                "&Landscape",
                partial(programme.set_orientation, "landscape"),
                "Ctrl+1",
                "mdi6.crop-landscape",
                checked=lambda: programme.orientation == "landscape",
            ),
            Command(
                "portrait",
                "&Portrait",
                partial(programme.set_orientation, "portrait"),
                "Ctrl+2",
                "mdi6.crop-portrait",
                checked=lambda: programme.orientation == "portrait",
            ),
        ]
    ]
