"""Editors that chance alone would seldom reach, since each needs something to be open or selected first."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QAbstractButton

from tests.ui.walk.controls import controls_in
from ui.panels.flow.canvas import FlowCanvas
from ui.panels.keys.hits import hit_at


class Editors:
    def __init__(self, studio, random, hand, settle):
        self._studio, self._window, self._bench = studio, studio.window, studio.bench
        self._random, self._hand, self._settle = random, hand, settle
        self.actions = {
            "Clips": partial(self._with_a_layer, "Clips"),
            "Properties": partial(self._with_a_layer, "Properties"),
            "dope sheet": partial(self._keys, curves=False),
            "curves": partial(self._keys, curves=True),
            "clip tools": self._clip_tools,
            "Flowchart": partial(self._with_a_step, "Flowchart"),
            "Step": partial(self._with_a_step, "Step"),
            **{page: partial(self._settings, page) for page in ("Modules", "Parts", "Market")},
            **{
                title: partial(self._work_in, title)
                for title in ("Library", "Scene", "Symbols", "Audit", "Flashes", "Compare", "Real Game")
            },
        }
        """Each brings its editor into view, and does one thing there."""

    def _reveal(self, title):
        if not self._window.docks[title].in_view:
            self._window.workspaces.reveal(title)
            self._settle(0)
        return self._window.docks[title].widget()

    def _work_in(self, title, scope=None):
        """Buttons would outnumber the fields, lists and canvases, where most edits are made."""
        if controls := controls_in(scope or self._reveal(title)):
            weights = [1 if isinstance(each, QAbstractButton) else 3 for each in controls]
            self._hand.work(*self._random.choices(controls, weights))

    def _select_a_layer(self):
        editing, random = self._bench.clip_editing, self._random
        if clips := [*self._studio.project.clips]:
            if not editing.on_show or random.random() < 0.1:
                editing.open(random.choice(clips), alone=random.random() < 0.9)
            if editing.clip.layers and (not editing.layers or random.random() < 0.2):
                editing.select([random.choice([*editing.clip.layers])])
            self._settle(0)

    def _with_a_layer(self, title):
        self._select_a_layer()
        self._work_in(title)

    def _keys(self, curves):
        self._select_a_layer()
        panel, random = self._reveal("Keys"), self._random
        if (switch := self._studio.named("Show curves", panel)).isChecked() != curves:
            self._hand.work(switch)
        elif random.random() < 0.3:
            self._work_in("Keys")
        else:
            wanted = random.choice([{"keys", "handle"}] * 3 + [{"mark", "section_end", "grip", "sound"}])
            for _ in range(300):
                point = QPoint(*map(random.randrange, panel.sheet.size().toTuple()))
                if hit_at(panel.sheet, QPointF(point)).kind in wanted:
                    break
            hand = self._hand
            random.choice([hand.drag] * 4 + [hand.double_click, hand.context_menu])(panel.sheet, point)

    def _clip_tools(self):
        self._select_a_layer()
        editing, stage = self._bench.clip_editing, self._window.stage
        if editing.on_show and self._random.random() < 0.3:
            editing.seek_key(self._random.uniform(0, editing.clip.duration_ms))
            editing.switch(auto_key=self._random.random() < 0.5, onion_skin=self._random.random() < 0.2)
            self._settle(0)
        figures = stage.overlay.drawing.figures
        places = [handle.at for each in figures for handle in each.handles]
        places += [each.outline.boundingRect().center() for each in figures] * 3
        points = [*filter(stage.viewport().rect().contains, map(stage.mapFromScene, places))]
        if stage.isVisible():
            self._hand.drag(stage, self._random.choice(points or [None]))

    def _with_a_step(self, title):
        chart, editing = self._reveal("Flowchart"), self._bench.flow_editing
        if editing.step is None or self._random.random() < 0.3:
            canvas = chart.findChild(FlowCanvas)
            editing.select(self._random.choice([*canvas.chart.boxes, editing.routine]))
            self._settle(0)
        self._work_in(title)

    def _settings(self, page):
        panel = self._reveal("Settings")
        if not (area := next(each.area for each in panel._pages if each.title == page)).isVisible():
            self._studio.turn_to(page)
        self._work_in("Settings", area)
