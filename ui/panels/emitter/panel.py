"""The chosen emitter: its place, every key of its preset, and what Phaser will make of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from studio.checks.emitters.traps import preset_findings
from studio.checks.finding import Finding
from studio.particles.fields import COMMON, FOLDED, Field
from studio.particles.preset import Preset
from studio.project.edits import ValuePath
from studio.project.layout import MAX_OFFSET
from ui.panels.emitter.census_view import CensusView
from ui.panels.emitter.compare import KEYS, CompareButton
from ui.panels.emitter.section import Section
from ui.stage.chosen_emitter import emitter_to_tune
from ui.widgets.chooser import Chooser
from ui.widgets.editor import Editor
from ui.widgets.forms import hint
from ui.widgets.panel import Panel
from ui.widgets.pieces import replace_content, tool_button
from ui.workbench import Workbench

_FIRST_SECTION = "Essentials"
_SWAPPED = {"speedX": "speed", "speedY": "angle", "speed": "speedX", "angle": "speedY"}


def _grouped(preset: Preset) -> Mapping[str, Sequence[Field]]:
    """A preset that launches by speed and angle has those among its essentials, and the two axes folded."""
    groups = {_FIRST_SECTION: COMMON, **FOLDED}
    if "speed" not in preset.config or preset.config.keys() & {"speedX", "speedY"}:
        return groups
    by_key = {field.key: field for fields in groups.values() for field in fields}
    return {
        title: [by_key[_SWAPPED.get(field.key, field.key)] for field in fields]
        for title, fields in groups.items()
    }


class EmitterPanel(Panel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.sections: dict[str, Section] = {}
        self._layer: str | None = None
        self._built_for: object = None
        self._place: Editor | None = None
        self._findings: dict[str, list[Finding]] = {}
        self._visits = 0
        self._chooser = Chooser("Emitter to edit")
        self._chooser.textActivated.connect(self._choose)
        self._next_finding = tool_button("Next finding", self._visit_finding, "mdi6.alert-outline", "0")
        self._next_finding.setToolTip(
            "Go to the next place where Phaser will not do what the preset seems to say"
        )
        top = QHBoxLayout()
        top.setContentsMargins(10, 6, 10, 6)
        top.setSpacing(4)
        top.addWidget(self._chooser, 1)
        top.addWidget(self._next_finding)
        top.addWidget(CompareButton(bench))
        self.column.addLayout(top)
        self.area = self.add_scroll_area()
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.census_view = CensusView(bench)
        self.column.addWidget(self.census_view)
        self.census_view.counted.connect(self.refresh_if_seen)
        bench.selection.changed.connect(self.refresh_if_seen)
        bench.clip_editing.changed.connect(self.refresh_if_seen)
        bench.programme.changed.connect(self.refresh_if_seen)
        bench.transport.moved.connect(self._follow_playhead)

    def refresh(self) -> None:
        project = self.document.project
        emitters = project.every_emitter()
        self._layer = layer = emitter_to_tune(self.bench)
        self._chooser.offer([*emitters], layer or "")
        self.census_view.follow(layer)
        shape = layer and (
            layer,
            emitters[layer],
            self.bench.programme.orientation,
            layer in project.layout.layers and project.layout.layers[layer].anchor,
            [*project.layout.layers],
        )
        if [shape] != self._built_for:
            self._built_for = [shape]
            self._build(layer)
        # A card that came or went in mid-drag would move the control from under the pointer.
        if not self.document.dragging:
            self._findings = self._find(emitters[layer]) if layer else {}
        self._next_finding.setVisible(bool(self._findings))
        self._next_finding.setText(str(sum(map(len, self._findings.values()))))
        if self._place:
            self._place.refresh()
        for section in self.sections.values():
            section.refresh(self._findings)

    def show_value(self, path: ValuePath) -> None:
        if path[0] == "presets":
            self.refresh()
            if any(path[-1] in section.keys for section in self.sections.values()):
                self.reveal(str(path[-1]))

    def reveal(self, key: str) -> None:
        """Open the key's section, and scroll to its row."""
        section = next(each for each in self.sections.values() if key in each.keys)
        section.header.setChecked(True)
        row = section.rows[key]
        # A section that has just opened is laid out over the next few events.
        QTimer.singleShot(
            20,
            row,
            lambda: self.area.verticalScrollBar().setValue(section.y() + row.mapTo(section, QPoint()).y()),
        )

    def _choose(self, emitter: str) -> None:
        clip, _, layer = emitter.rpartition("/")
        editing = self.bench.clip_editing
        if not clip:
            self.bench.selection.select_layer(layer)
            if editing.active:
                self.bench.panel_wanted.emit("Layers")  # The stage's own are tuned in Tune.
        else:
            if not (editing.active and editing.name == clip):
                editing.open(clip, alone=False)
            editing.select([layer])
        self.bench.panel_wanted.emit("Emitter")

    def _find(self, preset: str) -> dict[str, list[Finding]]:
        census, by_key = self.census_view.census, defaultdict(list)
        simulated = [each for each in census.findings if each.path[1] == preset] if census else []
        for finding in (*preset_findings(self.document.project, preset, self.document.media), *simulated):
            by_key[str(finding.path[-1])].append(finding)
        return dict(by_key)

    def _build(self, layer: str | None) -> None:
        opened = {title for title, each in self.sections.items() if each.header.isChecked()} or {
            _FIRST_SECTION
        }
        body, self.sections, self._place = QWidget(), {}, None
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(1)
        if layer is None:
            column.addWidget(hint("This project has no emitter."), alignment=Qt.AlignmentFlag.AlignHCenter)
        else:
            if layer in self.document.project.layout.layers:  # A clip's layer is placed in Properties.
                self._place = self._position(layer)
                column.addWidget(self._place)
            name = self.document.project.every_emitter()[layer]
            for title, fields in _grouped(self.document.project.presets[name]).items():
                section = self.sections[title] = Section(self.bench, name, title, fields)
                column.addWidget(section)
                section.header.setChecked(title in opened)
        column.addStretch()
        replace_content(self.area, body)

    def _position(self, layer: str) -> Editor:
        editor, orientation = Editor(self.document), self.bench.programme.orientation
        anchor = self.document.project.layout.layers[layer].anchor

        def axis(name: str) -> QWidget:
            slot = editor.at_path(
                f"position {name}", ("layout", "layers", layer, orientation, name), f"Move {layer}"
            )
            return editor.number(slot, -MAX_OFFSET, MAX_OFFSET, decimals=1, unit="px")

        editor.setContentsMargins(11, 0, 6, 5)
        editor.setToolTip(f"Measured from {anchor or 'the top left of the stage'}")
        editor.line(f"Position in {orientation}   ", "x", axis("x"), "y", axis("y"))
        target = editor.at_path("fly to", ("layout", "layers", layer, "fly_to"), f"Aim {layer}")
        others = {name: name for name in sorted(self.document.project.layout.layers) if name != layer}
        editor.line("Particles fly to   ", editor.choice(target, {None: "No layer", **others}))
        return editor

    def _follow_playhead(self) -> None:
        if self.in_view:
            self.census_view.follow(self._layer)

    def _visit_finding(self) -> None:
        keys = [key for section in self.sections.values() for key in section.keys if key in self._findings]
        self.reveal(keys[self._visits % len(keys)])
        self._visits += 1
