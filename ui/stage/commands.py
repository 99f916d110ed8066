"""The stage's commands: its emitters, and the ways of looking at it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from ui.commands import Command
from ui.stage.camera import ZOOM_STEP
from ui.stage.chosen_emitter import chosen_emitter
from ui.stage.emitters import bring_on, can_remove_emitter, new_emitter, remove_selected_emitter
from ui.stage.underlay.choosing import choose_underlay, remove_underlay
from ui.stage.underlay.feed import current_underlay
from ui.workbench import Workbench


def emitter_commands(bench: Workbench) -> Sequence[Command]:
    return [
        Command("add_emitter", "&Add Emitter", partial(new_emitter, bench), "Ctrl+Shift+N"),
        Command(
            "remove_emitter",
            "Re&move Emitter",
            partial(remove_selected_emitter, bench),
            enabled=partial(can_remove_emitter, bench),
        ),
    ]


def stage_commands(window: QWidget, bench: Workbench) -> Sequence[Sequence[Command]]:
    options = bench.stage

    def toggle(name: str, title: str, keys: str, icon: str, about: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(options.shown, name))

        def flip() -> None:
            options.show(**{name: not is_on()})
            if name == "alone" and is_on() and (layer := chosen_emitter(bench)):
                bring_on(bench, layer)

        def applies() -> bool:
            needed = {"handles": True, "frame_time": True, "underlay": current_underlay(bench)}
            return bool(needed.get(name, chosen_emitter(bench) or is_on()))

        def is_offered() -> bool:
            if name in ("underlay", "frame_time"):
                return True
            in_use = name != "handles" and is_on()
            return not bench.clip_editing.on_show and (options.shown.emitter_tools or in_use)

        return Command(
            f"show_{name}", title, flip, keys, f"mdi6.{icon}", "", about, is_on, applies, is_offered
        )

    def zoom(name: str, title: str, keys: str, factor: float) -> Command:
        return Command(name, title, partial(options.zoom_asked.emit, factor), keys)

    return [
        [
            toggle(
                "handles", "&Handles", "G", "vector-square", "Handles on the selected layer and its zones"
            ),
            toggle("trajectories", "Pat&hs", "Shift+G", "chart-bell-curve", "The particles' trajectories"),
            toggle("coverage", "A&rea", "Shift+A", "texture-box", "The area that the particles ever cover"),
            toggle("alone", "&Alone", "A", "image-filter-center-focus", "See this emitter alone"),
        ],
        [
            Command(
                "choose_underlay",
                "&Underlay…",
                partial(choose_underlay, window, bench),
                icon="mdi6.layers-plus",
                about="Lay a screenshot or video of the shipped game under the stage",
            ),
            toggle("underlay", "Show the Underlay", "U", "eye-outline", "Show the underlay"),
            Command(
                "remove_underlay",
                "Remove the Underlay",
                partial(remove_underlay, bench),
                icon="mdi6.close",
                enabled=lambda: current_underlay(bench) is not None,
            ),
        ],
        [
            zoom("zoom_stage_in", "Zoom &In", "Ctrl+=; Ctrl++", ZOOM_STEP),
            zoom("zoom_stage_out", "Zoom &Out", "Ctrl+-", 1 / ZOOM_STEP),
            Command(
                "fit_stage", "&Fit the Stage", options.fit_asked.emit, "Ctrl+0", "mdi6.fit-to-screen-outline"
            ),
            toggle("frame_time", "Frame Ti&me", "F3", "speedometer", "Frame time and particle count"),
        ],
    ]
