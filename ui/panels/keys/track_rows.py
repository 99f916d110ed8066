"""How the selected keys' tracks repeat and shake, and whether portrait has keys of its own."""

from typing import Any

from PySide6.QtWidgets import QFormLayout

from studio.project.changes.keys import by_track
from studio.project.changes.tracks import change_tracks, set_own_portrait, track_property
from studio.project.clips.tracks import FOREVER, Shake
from ui.panels.keys.key_editing import KeyEditing
from ui.widgets.chooser import Chooser
from ui.widgets.forms import heading, hint, side_by_side, tick_box
from ui.widgets.number_field import NumberField
from ui.widgets.panel import Panel

_WAVES = {"None": None, "Noise": "noise", "Sine": "sine"}


class TrackRows:
    def __init__(self, panel: Panel, form: QFormLayout, keys: KeyEditing) -> None:
        self._form, self._keys = form, keys
        self._shake = Shake()
        self._repeat = NumberField("Track's repeats", 0, 9999, step=0.1)
        panel.wire(self._repeat, lambda count: self._change("Set the repeats", repeat=count))
        self._forever = tick_box("Forever", "Repeat forever")
        self._forever.clicked.connect(
            lambda: self._change("Set the repeats", repeat=FOREVER * self._forever.isChecked())
        )
        self._yoyo = tick_box("There and back", "Yoyo")
        self._yoyo.clicked.connect(lambda: self._change("Set yoyo", yoyo=self._yoyo.isChecked()))
        self._wave = Chooser("Shake")
        self._wave.addItems([*_WAVES])
        self._wave.textActivated.connect(lambda title: self._change_shake(wave=_WAVES[title]))
        self._rate = NumberField("Shake's rate", 0.1, 240, decimals=1, unit="Hz")
        panel.wire(self._rate, lambda rate: self._change_shake(rate_hz=rate))
        self._shaking = side_by_side(self._wave, self._rate)
        self._about_shake = hint("The keys say how far the layer strays.")
        self._portrait = tick_box("Has keys of its own", "Own keys for portrait")
        self._portrait.clicked.connect(lambda: self._set_portrait(self._portrait.isChecked()))
        form.addRow(heading("Track"))
        form.addRow("Repeat", side_by_side(self._repeat, self._forever))
        form.addRow("Yoyo", self._yoyo)
        form.addRow("Shake", self._shaking)
        form.addRow("", self._about_shake)
        form.addRow("Portrait", self._portrait)

    def show_track(self, name: str) -> None:
        clip = self._keys.clip
        track = clip.tracks[name]
        self._shake = track.shake or Shake()
        self._repeat.set_value(max(track.repeat, 0))
        self._repeat.setEnabled(track.repeat != FOREVER)
        self._forever.setChecked(track.repeat == FOREVER)
        self._yoyo.setChecked(track.yoyo)
        can_shake = all(track_property(clip, each).type == "number" for each in self._tracks)
        self._form.setRowVisible(self._shaking, can_shake)
        self._form.setRowVisible(self._about_shake, can_shake and track.shake is not None)
        self._wave.setCurrentIndex([*_WAVES.values()].index(track.shake.wave if track.shake else None))
        self._rate.setEnabled(track.shake is not None)
        self._rate.set_value(self._shake.rate_hz)
        self._portrait.setChecked(bool(track.portrait))

    @property
    def _tracks(self) -> list[str]:
        return [*by_track(self._keys.selected)]

    def _change(self, text: str, **fields: Any) -> None:
        self._keys.document.edit(text, change_tracks(self._keys.name, self._tracks, **fields))

    def _change_shake(self, **fields: Any) -> None:
        shake = dict(self._shake) | fields
        self._change("Set the shake", shake=shake if shake["wave"] else None)

    def _set_portrait(self, own: bool) -> None:
        keys, text = self._keys, "Give portrait its own keys" if own else "Share keys with portrait"
        keys.edit(text, lambda: set_own_portrait(keys.project, keys.name, self._tracks, own))
