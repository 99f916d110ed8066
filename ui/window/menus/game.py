"""The Game menu."""

from dataclasses import replace
from functools import partial

from ui.commands import Command, Groups
from ui.game.commands import fault_commands, forcing_commands, hand_commands
from ui.game.scenario_commands import scenario_commands
from ui.lazy import Lazy
from ui.record.commands import record_commands
from ui.window.frame import Frame
from ui.workbench import Workbench


def game_menu(window: Frame, bench: Workbench) -> Groups:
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
        [*forcing_commands(window, bench), *scenario_commands(window, bench)],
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
            replace(
                switch("fast", "&Fast Play", "F", "mdi6.fast-forward", "Halve the deals, flips and spins"),
                barred=lambda: programme.no_fast_play,
                checked=lambda: programme.switches.fast and not programme.no_fast_play,
            ),
            switch("mute", "&Mute", "M", "mdi6.volume-off", "No sounds"),
            switch("no_effects", "No &Effects", "Shift+M", "mdi6.flash-off", "No particles and no sounds"),
        ],
        [
            Command(
                "live_link",
                "&Live Link…",
                partial(Lazy("ui.live.dialog:show_link"), window, window.live),
                icon="mdi6.access-point",
                about="See your edits in a running game",
                stays=True,
            )
        ],
    ]
