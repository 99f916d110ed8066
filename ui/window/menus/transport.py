"""The Transport menu."""

from functools import partial

from studio.base.time import NEVER
from ui.commands import Command, Groups
from ui.workbench import Workbench


def transport_menu(bench: Workbench) -> Groups:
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
