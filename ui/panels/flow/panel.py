"""The Flowchart dock: which routine is open, and its steps."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from studio.flow.mistakes import mistakes
from studio.project.changes.flow_names import delete_routine
from studio.project.changes.flow_steps import StepEdit, change_flow, file_path, new_phase_name, routine_path
from studio.project.flow.common import PLACEHOLDER
from studio.project.flow.files import Routine
from studio.project.flow.outline import Outline
from studio.project.flow.steps import AnyStep, Arm, EachStep, PhaseStep, StepPath
from studio.project.names import unused_name
from studio.timeline.phases import FlowFault
from ui.dialogs import ask_text
from ui.panels.flow import words
from ui.panels.flow.add_menu import NEW_CHOICE, Adding
from ui.panels.flow.canvas import FlowCanvas
from ui.panels.flow.step_actions import StepActions
from ui.widgets.bars import add_action, add_stretch, new_bar, panel_action
from ui.widgets.menus import LiveMenu, menu_button, pop_up
from ui.widgets.panel import Panel
from ui.workbench import Workbench

KEYS = {
    "Select the step above or below": "Up; Down",
    "Add a step": "Ins; Shift+A",
    "Move the step up or down": "Alt+Up; Alt+Down",
    "Open its routine or clip, or play from it": "Return",
    "Back to the last routine": "Alt+Left",
    "Duplicate the step": "Ctrl+D",
    "Copy or paste a step": "Ctrl+C; Ctrl+V",
    "Delete the step": "Del",
}
_LAG_MS = 60
"""Finding where the round goes plays it again, which an edit's frame must not wait for."""


class FlowchartPanel(Panel):
    keys = KEYS

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._editing = editing = bench.flow_editing
        self._does = does = StepActions(bench)
        self.canvas = FlowCanvas(bench, does)
        self._mistakes: tuple[Outline, list[FlowFault]] | None = None
        """Those that need no round, so that a step which this one passes over shows its own."""
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(self._probe)
        top, tools = new_bar("Routines"), new_bar("Steps")
        self._back = add_action(top, self._action("Back", "arrow-left", "Alt+Left", editing.go_back))
        self._chooser = menu_button("Open a routine", self._routines, text="…")
        self._chooser.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        top.addWidget(self._chooser)
        self._follow = add_action(top, self._action("Follow the playhead", "crosshairs-gps", "", self._light))
        self._follow.setCheckable(True)
        top.addWidget(menu_button("More for routines", self._more, "mdi6.dots-vertical", plain=True))
        add = menu_button(
            "Add step", lambda menu: self._adding(does.gap(), menu), "mdi6.plus", "Add step", plain=True
        )
        tools.addWidget(add)
        self._action("Add step", "plus", "Ins; Shift+A", add.click)
        add_action(tools, self._action("Play from here", "play-outline", "", does.play), titled=True)
        add_stretch(tools)
        self._on_step = [
            self._action("Open or play", "open-in-app", "Return; Enter", does.enter),
            self._action("Copy step", "content-copy", "Ctrl+C", does.copy),
            add_action(tools, self._action("Move step up", "arrow-up", "Alt+Up", partial(does.move, -1))),
            add_action(
                tools, self._action("Move step down", "arrow-down", "Alt+Down", partial(does.move, 1))
            ),
            add_action(tools, self._action("Duplicate step", "content-duplicate", "Ctrl+D", does.duplicate)),
            add_action(tools, self._action("Delete step", "delete-outline", "Del; Backspace", does.delete)),
        ]
        self._paste = self._action("Paste step", "content-paste", "Ctrl+V", does.paste)
        for widget in (top, tools, self.canvas):
            self.column.addWidget(widget)
        self.canvas.add_wanted.connect(lambda gap, at: pop_up(self, partial(self._adding, gap), at))
        self.canvas.menu_wanted.connect(self._show_step_menu)
        editing.changed.connect(self.refresh_if_seen)
        bench.transport.timeline_changed.connect(self.refresh_if_seen)
        bench.transport.moved.connect(self._light)

    def refresh(self) -> None:
        editing, project = self._editing, self.document.project
        title = f"{words.file_title(project, editing.routine)}  ›  {words.routine_title(editing.routine)}"
        self._chooser.setText(f"{' '.join(title.split())[:50]}  ▾".replace("&", "&&"))
        self._back.setEnabled(bool(editing.came_from))
        for action in self._on_step:
            action.setEnabled(editing.selected is not None)
        self._lay_out()
        self._lag.start()

    def _lay_out(self) -> None:
        known = (
            self._mistakes[1] if self._mistakes and self._mistakes[0] is self.document.project.outline else []
        )
        faults = (*self.bench.transport.timeline.faults, *known)
        self.canvas.faults = {each.path: each.cause for each in reversed(faults)}
        self.canvas.lay_out()

    def _probe(self) -> None:
        stays, canvas, project = self._editing.stays, self.canvas, self.document.project
        if not self.document.dragging:
            self._mistakes = project.outline, mistakes(project)
            self._lay_out()
        firsts = {
            path: (*path, "steps", 0) if isinstance(box.step, Arm) else path
            for path, box in canvas.chart.boxes.items()
        }
        canvas.unreached = {path for path, first in firsts.items() if first not in stays}
        canvas.viewport().update()
        self._lag.stop()
        self._light()

    def _light(self) -> None:
        if not self.in_view or self._lag.isActive():
            return
        editing, transport, canvas = self._editing, self.bench.transport, self.canvas
        playing, time = transport.timeline.step_at(transport.time), transport.time
        follows = self._follow.isChecked() and playing and not canvas.underMouse()
        if follows and playing and routine_path(playing) != editing.routine:
            editing.select(routine_path(playing))
            return
        lit = {
            path
            for path in canvas.chart.boxes
            if any(start <= time < end for start, end in editing.stays.get(path, ()))
        }
        if lit != canvas.lit:
            canvas.lit = lit
            if follows and lit:
                canvas.bring_into_view(canvas.chart.boxes[max(lit, key=len)].head)
            canvas.viewport().update()

    def _action(self, title: str, glyph: str, keys: str, work: Callable[[], object]) -> QAction:
        return panel_action(self.canvas, title, work, f"mdi6.{glyph}", keys)

    def _adding(self, gap: StepPath, menu: LiveMenu) -> None:
        Adding(self.bench, self, gap).fill(menu)
        self.canvas.setFocus()

    def _show_step_menu(self, at: QPoint) -> None:
        def holders(menu: LiveMenu) -> None:
            phase = PhaseStep(phase=new_phase_name(self.document.project, "phase"))
            for each in (phase, EachStep(each="range(3)"), NEW_CHOICE):
                menu.entry(
                    words.kind(each).title, partial(self._does.wrap, each), glyph=words.kind(each).glyph
                )

        def fill(menu: LiveMenu) -> None:
            menu.submenu(
                "Add step after", partial(self._adding, self._does.gap(inside=False)), glyph="mdi6.plus"
            )
            if isinstance(self._editing.step, AnyStep):
                menu.submenu("Put it inside", holders)
            menu.addSeparator()
            menu.addActions([*self._on_step[:2], self._paste, *self._on_step[2:]])

        pop_up(self, fill, at)

    def _routines(self, menu: LiveMenu) -> None:
        def of_file(path: StepPath, menu: LiveMenu) -> None:
            for way, routine in project.outline.files[path].every_routine():
                glyph = words.KINDS["events"].glyph if way[0] == "events" else ""
                opening = partial(self._editing.select, (*path, *way))
                menu.entry(words.routine_title(way), opening, routine.about.partition(". ")[0][:60], glyph)

        project, phases = self.document.project, self.bench.transport.timeline.phases
        unnamed = (each.details.get("event") for each in phases if each.name == PLACEHOLDER)
        for event in dict.fromkeys(map(str, filter(None, unnamed))):
            menu.entry(f"Give {event} a routine", partial(self._does.give_routine, event), glyph="mdi6.plus")
        menu.addSeparator()
        of_file(("flow",), menu)
        if project.outline.modules:
            menu.heading("Modules")
        for path in (("modules", name) for name in project.outline.modules):
            menu.submenu(words.file_title(project, path), partial(of_file, path))

    def _more(self, menu: LiveMenu) -> None:
        routine = self._editing.routine
        menu.entry("New routine", self._new_routine, glyph="mdi6.plus")
        menu.entry("New routine for an event…", lambda: self.bench.tasks.start(self._new_event()))
        deleting = partial(delete_routine, path=routine)
        menu.entry("Delete this routine", lambda: self._editing.edit(f"Delete {routine[-1]}", deleting))

        menu.addSeparator()
        menu.entry("Modules and parts…", partial(self._show_settings, ("flow", "modules")))

    def _show_settings(self, path: StepPath) -> None:
        self.bench.panel_wanted.emit("Settings")
        self.bench.value_wanted.emit(path)

    def _new_routine(self) -> None:
        name = unused_name("routine", self.document.project.outline.all_routines)
        path = (*file_path(self._editing.routine), "routines", name)
        self._editing.edit(
            f"Add {name}", lambda project: StepEdit(change_flow(project, {path: Routine()}), path)
        )

    async def _new_event(self) -> None:
        event = await ask_text(
            self, "New routine for an event", "The event's type, as the rounds spell it", ""
        )
        if found := self.document.project.outline.all_events.get(event):
            self._editing.select(found[0][0])
        elif event:
            self._does.give_routine(event)
