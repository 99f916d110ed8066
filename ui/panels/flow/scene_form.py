"""The form of what a file of the flow declares: its standing clips, variables and switches."""

from functools import partial
from typing import Any

from studio.project.changes.flow_names import rename_declared
from studio.project.edits import ABSENT
from studio.project.flow.expression_text import stored, written
from studio.project.flow.files import Fixture, Switch, Variable
from studio.project.flow.steps import StepPath
from studio.project.names import as_name, unused_name
from studio.project.project import Project
from ui.panels.flow.form import FlowForm
from ui.panels.flow.picker import Wanted
from ui.widgets.editor import Slot, listed
from ui.widgets.menus import LiveMenu, menu_button
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

Unfolded = set[StepPath]


class SceneForm(FlowForm):
    def __init__(self, bench: Workbench, file: StepPath, at: StepPath, unfolded: Unfolded) -> None:
        """`unfolded` outlives it, and it adds to that."""
        super().__init__(bench, at)
        self._file, self._unfolded = file, unfolded
        self.depends_on(lambda: {*unfolded})
        self._scene()
        self._declared(
            "variables", "Variables", "Values that steps set, and that the scene shows.", Variable(start=0)
        )
        self._declared(
            "switches",
            "Switches",
            "Choices in Settings, which a step can depend on.",
            Switch(title="New switch", value=True),
        )
        self.finish()

    def _add(self, path: StepPath, new: object) -> None:
        self._unfolded.add(path)
        self.write(f"Add to {path[-2]}", {path: new})

    def _head(self, path: StepPath, title: str) -> bool:
        """Whether its fields should follow."""

        def fold() -> None:
            self._unfolded ^= {path}
            self.editing.changed.emit()

        is_open = path in self._unfolded
        glyph = "mdi6.chevron-down" if is_open else "mdi6.chevron-right"
        removing = tool_button(
            f"Remove {title}", partial(self.write, f"Remove {title}", {path: ABSENT}), "mdi6.close"
        )
        self.line(tool_button(f"Show {title}", fold, glyph, title[:40]), None, removing)
        return is_open

    def _scene(self) -> None:
        def fill(menu: LiveMenu) -> None:
            for name in sorted(self.project.clips):
                menu.entry(name, partial(self._add, (*table, len(clips)), Fixture(clip=name)))

        table = (*self._file, "scene")
        clips = self.depends_on(lambda: [each.clip for each in self.stored(*table)])
        self.section("On the stage", menu_button("Add a standing clip", fill, "mdi6.plus"))
        self.note("Clips that stand there, from back to front, and follow the values that they are given.")
        for number, clip in enumerate(clips):
            if self._head(path := (*table, number), title := f"{number + 1}. {clip}"):
                self.field(path, "clip", listed(self.depends_on(lambda: sorted(self.project.clips))), title)
                self.expression(
                    "Only if", (*path, "when"), Wanted("flag", blank="always"), True, name=f"{title} only if"
                )
                self.parameters(path, clip, title)
                self.field(path, "on", listed(self.stage_layers(), Its_own=None), title)
                self.field(path, "loops", prefix=title)

    def _declared(self, key: str, title: str, about: str, new: object) -> None:
        def rename(path: StepPath, project: Project, new_name: str) -> Any:
            self._unfolded.add((*table, new_name))
            return rename_declared(project, path, new_name)

        table, noun = (*self._file, key), "variable" if key == "variables" else "switch"
        names = self.depends_on(lambda: [*self.stored(*table)])
        taken = [name for file in self.project.outline.files.values() for name in getattr(file, key)]
        adding = partial(self._add, (*table, unused_name(f"my_{noun}", taken)), new)
        self.section(title, tool_button(f"Add a {noun}", adding, "mdi6.plus"))
        self.note(about)
        for name in names:
            if self._head(path := (*table, name), name):
                self.row("Name", self.name(f"Name of {name}", name, partial(rename, path)))
                (self._variable if key == "variables" else self._switch)(path, name)
                self.field(path, "about", prefix=name)

    def _variable(self, path: StepPath, name: str) -> None:
        start = self.slot(f"{name} Starts as", *path, "start")
        self.row(
            "Starts as",
            self.text(start.seen_as(written, lambda text: None if text == "null" else stored(text))),
        )
        self.field(path, "kept", prefix=name)

    def _switch(self, path: StepPath, name: str) -> None:
        def offer(typed: str) -> None:
            new = [*dict.fromkeys(filter(None, map(as_name, typed.split(","))))]
            now = self.stored(*path, "value")
            value = now if now in (new or (True, False)) else next(iter(new), True)
            self.write("Set Choices", {(*path, "choices"): new, (*path, "value"): value})

        choices = self.depends_on(lambda: self.stored(*path, "choices"))
        self.field(path, "title", prefix=name)
        field = self.text(Slot(f"{name} Choices", lambda: ", ".join(choices), offer))
        field.setPlaceholderText("on or off")
        self.row("Choices", field, about="With commas between them.")
        self.field(path, "value", listed(choices) or {True: "On", False: "Off"}, name)
