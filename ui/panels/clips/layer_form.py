"""Every field of one of a clip's layers."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from studio.project.changes.clip_layers import set_flight
from studio.project.changes.new_layers import picture_layer, sequences
from studio.project.clips.layers import ClipLayer, Mask, OwnLayer, Target
from studio.project.clips.parameters import Bound
from studio.project.clips.properties import EMITTER_SETTING, PROPERTIES, property_of
from studio.project.edits import ABSENT
from ui.panels.clips.form import OpenClipForm
from ui.panels.clips.property_cell import PropertyCell
from ui.panels.clips.skeleton_fields import seat_field, skeleton_fields
from ui.stage.clip_tools.moment import Moment
from ui.widgets.editor import Choices, Slot, listed
from ui.widgets.field_form import CAPTION_WIDTH, Special
from ui.widgets.forms import side_by_side
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

_POSE = (
    *("x", "y", "scale", "angle", "scale_x", "scale_y", "alpha", "tint"),
    *("pivot_x", "pivot_y", "flip_x", "flip_y", "visible", "place"),
)
"""Two to a line. Any other property belongs with the layer's content."""
_SECOND_CAPTION_WIDTH, _SHORT_TITLE = 50, 8
_PORTRAIT = "A value with a diamond that you change here is for portrait only, and its name turns blue."


class LayerForm(OpenClipForm):
    def __init__(self, bench: Workbench, name: str) -> None:
        super().__init__(bench)
        self._name, self._path = name, ("layers", name)
        self._now: Moment | None = None
        kind = self.depends_on(lambda: getattr(self._layer, "kind", None))
        self._portrait = self.depends_on(lambda: bench.clip_editing.portrait)
        self.row(
            "Name", self.text(Slot("Layer's name", lambda: name, lambda typed: self.does.rename(name, typed)))
        )
        if self._portrait:
            self.advise(_PORTRAIT)
        if kind != "group":
            self.section("Stage layer" if kind == "stage" else kind)
            getattr(self, f"_{kind}")()
        self.section("Pose")
        if kind != "stage":
            seat_field(self, name)
        self._cells(*_POSE)
        if kind != "stage":
            self._drawing()
        self.finish()

    @property
    def is_stale(self) -> bool:
        self._now = None
        return self.stored(*self._path) is ABSENT or super().is_stale

    @property
    def _layer(self) -> ClipLayer:
        layer: ClipLayer = self.stored(*self._path)
        return layer

    def _moment(self) -> Moment:
        """Worked out once for each refresh."""
        self._now = self._now or Moment.of(self.bench)
        assert self._now
        return self._now

    def _cells(self, *names: str, **choices: Choices | None) -> None:
        grid, place = QGridLayout(holder := QWidget()), 0
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(6)
        grid.setColumnStretch(0, 100 + CAPTION_WIDTH)
        grid.setColumnStretch(1, 100 + _SECOND_CAPTION_WIDTH)
        for name in names:
            if own := property_of(self._layer, name):
                cell = PropertyCell(self, self._moment, self._name, name, own, choices.get(name))
                width = 2 if cell.is_wide else 1
                place += place % 2 if cell.is_wide or len(own.title) > _SHORT_TITLE else 0
                if place % 2:
                    cell.set_caption_width(_SECOND_CAPTION_WIDTH)
                grid.addWidget(cell, place // 2, place % 2, 1, width)
                place += width
        self.line(holder, grow=holder)

    def _content(
        self, *first: str, choices: dict[str, Choices | None] | None = None, **specials: Special
    ) -> None:
        """What can be keyed, and then the other fields."""
        keyed = [name for name in PROPERTIES if name not in _POSE and property_of(self._layer, name)]
        self._cells(*(first or keyed), **choices or {})
        shown: dict[str, Special] = {PROPERTIES[name].content: None for name in keyed}
        self.fields(self._layer.kind.capitalize(), (*self._path, self._layer.kind), **shown | specials)

    def _picture(self) -> None:
        media, path = self.bench.document.media, (*self._path, "picture")
        key = self.depends_on(lambda: self.stored(*path, "asset"))
        is_animated = self.depends_on(lambda: bool(self.stored(*path, "frames")))
        names = self.depends_on(lambda: [*media.sheet(key).frames])

        def change_art(key: str) -> None:
            """It keeps its width, and takes the new art's shape."""
            old, new = self.stored(*path), picture_layer(key, media.sheet(key))["picture"]
            fields = dict(old) | {"asset": key, "frame": "", "frames": ()}
            if isinstance(old.width, int | float) and isinstance(old.height, int | float) and not old.border:
                fields["height"] = round(old.width * new["height"] / max(new["width"], 1))
            self.slot("the picture", *path).write(fields)

        self.row(
            "Picture", self.choice(Slot("Picture", lambda: key, change_art), listed(self.assets("picture")))
        )
        offered = sequences(media.sheet(key))
        runs = {run.frames: f"{stem} {len(run.frames)} frames".strip() for stem, run in offered.items()}

        def animation(slot: Slot) -> QWidget:
            """One that the file times brings its rate."""

            def write(frames: tuple[str, ...]) -> None:
                own = (each for each in media.sheet(key).animations.values() if each.frames == frames)
                chosen = next((each._asdict() for each in own), {"frames": frames})
                self.slot(slot.name, *path).write(dict(self.stored(*path)) | chosen)

            return self.choice(Slot(slot.name, slot.read, write), {(): "Still", **runs})

        if is_animated:
            runs.setdefault(own := self.stored(*path, "frames"), f"{len(own)} frames")
        timing: dict[str, Special] = {} if is_animated else {"rate": None, "loop": None}
        self._content(
            *("width", "height", *(["frame"] if names[1:] and not is_animated else [])),
            choices={"frame": listed(names, The_first="")},
            asset=None,
            frames=animation if runs else None,
            **timing,
        )

    def _text(self) -> None:
        flying = self.depends_on(lambda: [name for name, each in self.stored("layers").items() if each.flies])
        self._content(
            font=listed(self.assets("font"), Built_in=""),
            rolls_with=listed(flying, Nothing=None) if flying else None,
        )

    def _solid(self) -> None:
        path = (*self._path, "solid")
        covers = self.depends_on(lambda: self.stored(*path, "width") is None)
        covering = self.slot("Covers the stage", *path).seen_as(
            lambda solid: solid.width is None,
            lambda on: (
                dict(self.stored(*path)) | {"width": None if on else 200, "height": None if on else 120}
            ),
        )
        self.row("", self.switch(covering, "Covers the stage"))
        if covers:
            self._content("color", radius=None)
        else:
            self._content()

    def _emitter(self) -> None:
        presets = self.depends_on(lambda: sorted(self.bench.document.project.presets, key=str.casefold))

        def preset(slot: Slot) -> QWidget:
            tune = tool_button(
                "Tune the preset", lambda: self.bench.panel_wanted.emit("Emitter"), "mdi6.tune", "Tune"
            )
            return side_by_side(self.choice(slot, listed(presets)), tune)

        def flight(slot: Slot) -> QWidget:
            def write(target: Target | None) -> None:
                self.does.edit(f"Aim {self._name}", partial(set_flight, name=self._name, target=target))

            return self.choice(Slot("Fly to", slot.read, write), self._targets())

        self.fields("Emitter", (*self._path, "emitter"), preset=preset, fly_to=flight)
        self._cells("emitting")
        self.section("Key its preset")
        self._cells(*(name for name in PROPERTIES if name.startswith(EMITTER_SETTING)))

    def _targets(self) -> Choices:
        def within_the_clip() -> dict[Target, str]:
            clip = self.stored()
            own = (name for name, each in clip.layers.items() if each.kind != "stage" and name != self._name)
            places = (name for name, each in clip.parameters.items() if each.type == "place")
            layers: dict[Target, str] = {OwnLayer(layer=name): f"{name}, in this clip" for name in own}
            return layers | {Bound(parameter=name): f"{name}, a parameter" for name in places}

        return {None: "Nowhere", **self.depends_on(within_the_clip), **listed(self.stage_layers())}

    def _skeleton(self) -> None:
        skeleton_fields(self, self._name)

    def _stage(self) -> None:
        played_on = listed(self.stage_layers(), The_one_it_is_played_on="")
        self.row("Moves", self.choice(self.slot("Stage layer", *self._path, "drives"), played_on))
        self.advise("Its keys move one of the game's own layers. See them with In the Round.")

    def _drawing(self) -> None:
        self.section("Drawing")
        blends: Choices = {
            None: "As its parent",
            **{each: each.capitalize() for each in ("normal", "add", "multiply", "screen")},
        }
        others: dict[str, Any] = dict.fromkeys(ClipLayer.model_fields)
        del others["depth"], others["press"]
        places = listed(self.stage_layers(), The_clip_itself=None)
        is_skeleton = self._layer.kind == "skeleton"  # Spine gives it its blends and its clipping.
        self.fields("Layer", self._path, **others | {"blend": None if is_skeleton else blends, "on": places})
        if not is_skeleton:
            self._mask()

    def _mask(self) -> None:
        is_own = self._portrait and self.depends_on(lambda: "mask" in self._layer.portrait)
        path = (*self._path, "portrait", "mask") if is_own else (*self._path, "mask")
        self.section("Mask")
        if not is_own:
            self.row(
                "",
                self.optional(self.slot("Mask", *path), Mask(width=300, height=200), "Seen through a mask"),
            )
        if self.stored(*path) is None:
            return
        if self._portrait:
            own = self.slot("Portrait's own mask", *self._path, "portrait", "mask").seen_as(
                lambda mask: mask is not ABSENT, lambda on: self._layer.mask if on else ABSENT
            )
            self.row("", self.switch(own, "Portrait has its own"))
        key = self.depends_on(lambda: self.stored(*path, "asset"))
        frames = [*self.bench.document.media.sheet(key).frames] if key else []
        shapes = listed(self.assets("picture"), A_rectangle=None)
        self.fields("Mask", path, asset=shapes, frame=listed(frames, The_first="") if frames[1:] else None)
