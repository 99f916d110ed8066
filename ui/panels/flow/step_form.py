"""The form of a step, of a branch, or of a routine."""

from functools import partial
from typing import Any, get_args

from studio.flow.step_drafts import clip_step, kind_wanted, nearest_values
from studio.project.changes.flow_names import rename_item, rename_phase, rename_routine, with_key_renamed
from studio.project.changes.flow_steps import (
    StepEdit,
    callers,
    change_flow,
    change_step,
    declare_phase,
    lengths_at,
    routine_path,
)
from studio.project.edits import ABSENT, Changes
from studio.project.flow import steps
from studio.project.flow.files import DeclaredPhase
from studio.project.flow.parts.spec import REQUIRED
from studio.project.flow.steps import StepPath
from studio.project.names import unused_name
from studio.project.project import Project
from ui.panels.flow import words
from ui.panels.flow.add_menu import settable
from ui.panels.flow.form import FlowForm
from ui.panels.flow.picker import Wanted
from ui.widgets.editor import Slot, listed
from ui.widgets.menus import LiveMenu, menu_button
from ui.widgets.pieces import tool_button
from ui.workbench import Workbench

_WANTED = {
    "when": Wanted("flag", blank="always"),
    "index": Wanted("any", blank="none"),
    "focus": Wanted("place", blank="none"),
    "at": Wanted("place", blank="its own place"),
    "length": Wanted("length", "show", "the clip's own"),
    "wait": Wanted("length", "wait"),
    "each": Wanted("list"),
    "stagger": Wanted("length", "stagger", "one after another"),
    "repeat": Wanted("flag"),
    "events": Wanted("list"),
}
_STAYS = {
    "no": "No",
    "phase": "To the phase's end",
    "routine": "To the routine's end",
    "round": "To the round's end",
}
_PRESENTS = {
    "auto": "Judge by its steps",
    "a_win": "A win",
    "a_free_feature": "A free feature",
    "neither": "Neither",
}
_STAGGER_MS = 150


class StepForm(FlowForm):
    def __init__(self, bench: Workbench, path: StepPath) -> None:
        super().__init__(bench, path)
        self.path, step = path, self.stored(*path)
        self.depends_on(lambda: type(self.stored(*path)))
        if isinstance(step, steps.Arm):
            self.at = path[:-2]
            self._own("when", Wanted("flag", blank="otherwise"))
        else:
            getattr(self, f"_{steps.kind_of(step)}")(step)
            self.section("Also")
            self._own("when")
        self.field(path, "about")
        self.finish()

    def write(self, text: str, changes: Changes) -> None:
        ways = {path[len(self.path) :]: value for path, value in changes.items()}
        lengths: dict[str, float] = {"stagger_ms": _STAGGER_MS}
        if clip := self.project.clips.get(getattr(self.stored(*self.path), "clip", "")):
            lengths = {str(each): clip.duration_ms for way, each in ways.items() if way == ("length",)}
        self.editing.edit(text, lambda project: change_step(project, self.path, ways, lengths))

    def _read(self, field: str) -> Any:
        """For what the form's shape depends on."""
        return self.depends_on(lambda: self.stored(*self.path, field))

    def _own(self, field: str, wanted: Wanted | None = None) -> None:
        info, wanted = type(self.stored(*self.path)).model_fields[field], wanted or _WANTED[field]
        empty = "" if info.is_required() else info.default
        self.expression(info.title, (*self.path, field), wanted, empty, info.description or "")

    def _table(self, field: str, offered: dict[str, Any]) -> None:
        """Values whose names the user chooses."""
        path, info = (*self.path, field), type(self.stored(*self.path)).model_fields[field]
        names = self.depends_on(lambda: [*self.stored(*path)])

        def fill(menu: LiveMenu) -> None:
            for name, start in (offered | {unused_name("value", names): 0}).items():
                if name not in names:
                    menu.entry(name, partial(self.write, f"Add {name}", {(*path, name): start}))

        def rename(name: str, project: Project, new_name: str) -> Changes:
            return change_flow(project, {path: with_key_renamed(self.stored(*path), name, new_name, "value")})

        adding = menu_button(f"Add to {info.title}", fill, "mdi6.plus")
        adding.setToolTip(info.description or f"Add to {info.title}")
        self.section(info.title, adding)
        for name in names:
            removing = partial(self.write, f"Remove {name}", {(*path, name): ABSENT})
            self.expression(
                name,
                (*path, name),
                Wanted("money" if name.endswith("_meter") else "any", adds_to=name),
                None,
                caption=self.name(f"Name of {name}", name, partial(rename, name)),
                after=tool_button(f"Remove {name}", removing, "mdi6.close"),
            )

    def _phase(self, step: steps.PhaseStep) -> None:
        name = self._read("phase")
        self.row(
            "Name",
            self.name("Phase name", name, lambda project, new: rename_phase(project, name, new.lower())),
        )
        self.note("A phase has a row in the timing table, takes sounds and effects, and can be skipped.")
        if durations := self.depends_on(lambda: [*lengths_at(self.project, (*self.path, "steps", 0))]):
            self.section("Durations")
        for each in durations:
            self.row(each, self.duration(each, (*self.path, "steps", 0)))
        self._table("given", settable(self.bench))
        self._table("details", {})
        self._own("index")
        self._own("focus")
        if self.depends_on(lambda: self.project.settings.market is not None):
            self._presents(name)

    def _presents(self, phase: str) -> None:
        def read() -> str:
            spec = self.project.vocabulary.phases.get(phase)
            return spec.presents if spec else "auto"

        def write(presents: str) -> None:
            self.editing.edit(
                "Presents", lambda project: declare_phase(project, self.path, presents=presents)
            )

        about = DeclaredPhase.model_fields["presents"].description or ""
        self.row("Presents", self.choice(Slot("Presents", read, write), _PRESENTS), about=about)

    def _clip(self, step: steps.ClipStep) -> None:
        def choose(name: str) -> None:
            visit = self.editing.visit(self.path)
            guessed = clip_step(
                name, clips[name], visit, nearest_values(self.project, self.path, visit)
            ).given
            kept = {
                key: each
                for key, each in self.stored(*self.path).given.items()
                if key in clips[name].parameters
            }
            self.write("Set Clip", {(*self.path, "clip"): name, (*self.path, "given"): guessed | kept})

        name, clips = self._read("clip"), self.project.clips
        names = self.depends_on(lambda: sorted(self.project.clips))
        opening = tool_button(
            "Open in Animate", lambda: self.bench.clip_editing.open(name, alone=False), text="Animate"
        )
        opening.setEnabled(name in clips)
        self.row("Clip", self.choice(Slot("Clip", lambda: name, choose), listed(names)), opening)
        if name in clips and clips[name].about:
            self.note(clips[name].about)
        self.parameters(self.path, name)
        self.section("Where and when")
        self._own("at")
        self.field(self.path, "on", listed(self.stage_layers(), In_front_of_everything=None))
        self._own("length")
        self.field(self.path, "waits")
        self.field(self.path, "stays", _STAYS)
        lengths = self.depends_on(lambda: [*self.stored(*self.path, "lengths")])
        if lengths or step.stretch != "whole" or (name in clips and clips[name].tiers):

            def fill(menu: LiveMenu) -> None:
                for each in (each for each in get_args(steps.Length) if each not in (*lengths, "whole")):
                    adding = {(*self.path, "lengths", each): f"{each}_ms"}
                    menu.entry(words.spoken(each), partial(self.write, "Add a length", adding))

            self.section("Its sections", menu_button("Give a section a length", fill, "mdi6.plus"))
            stretches = get_args(steps.ClipStep.model_fields["stretch"].annotation)
            self.field(self.path, "stretch", {each: words.spoken(each) for each in stretches})
            for each in lengths:
                wanted = Wanted("length", each, "the clip's own")
                self.expression(words.spoken(each), (*self.path, "lengths", each), wanted)

    def _do(self, step: steps.ActionStep) -> None:
        if (action := self.project.outline.actions.get(self._read("do"))) is None:
            self.note(self.project.outline.misfit(step), "error")
            return
        self.note(action.about)
        for name, each in action.arguments.items():
            path, title = (*self.path, "given", name), words.spoken(name)
            default = ABSENT if each.default in (REQUIRED, None) else each.default
            if each.kind in ("choice", "clip"):
                slot = self.slot(title, *path)
                slot = slot.seen_as(partial(lambda usual, own: usual if own is ABSENT else own, default), str)
                self.row(
                    title,
                    self.choice(slot, listed(each.choices or sorted(self.project.clips))),
                    about=each.about,
                )
            else:
                wanted = Wanted(
                    kind_wanted(step.do, name, each.kind), name, "none" if each.default is None else None
                )
                self.expression(title, path, wanted, about=each.about, default=default)
            if each.kind == "clip" and action.takes_a_clips_parameters:
                self.parameters(self.path, str(self.depends_on(partial(self.stored, *path))))

    def _wait(self, step: steps.WaitStep) -> None:
        self._own("wait")

    def _wait_for(self, step: steps.WaitForStep) -> None:
        self.field(self.path, "wait_for", {key: title.capitalize() for key, title in words.WAITS.items()})

    def _mark(self, step: steps.MarkStep) -> None:
        self.field(self.path, "mark")
        self.note("Sounds and effects in the timing table can hang on it.")

    def _set(self, step: steps.SetStep) -> None:
        self._table("set", settable(self.bench))

    def _each(self, step: steps.EachStep) -> None:
        def rename(field: str, project: Project, new_name: str) -> Changes:
            return rename_item(project, self.path, field, new_name or None)

        self._own("each")
        for field in ("item", "number"):
            info = steps.EachStep.model_fields[field]
            name = self.name(str(info.title), self._read(field) or "", partial(rename, field))
            self.row(str(info.title), name, about=info.description or "")
        self._own("stagger")
        self.row(
            "Path",
            self.text(
                self.slot("Path", *self.path, "scope").seen_as(
                    lambda own: own or "", lambda typed: typed or None
                )
            ),
            about=str(steps.EachStep.model_fields["scope"].description),
        )

    def _choose(self, step: steps.ChooseStep) -> None:
        def add() -> None:
            arms = [*self.stored(*self.path).choose]
            number = len(arms) - bool(arms and arms[-1].when is True)
            arms.insert(number, steps.Arm(when=False))
            path = (*self.path, "choose")
            self.editing.edit(
                "Add branch", lambda project: StepEdit(change_flow(project, {path: arms}), (*path, number))
            )

        self.note("The first branch whose condition holds is taken.")
        for number in range(self.depends_on(lambda: len(self.stored(*self.path, "choose")))):
            wanted = Wanted("flag", blank="otherwise")
            self.expression(f"Branch {number + 1}", (*self.path, "choose", number, "when"), wanted, True)
        self.line(tool_button("Add a branch", add, "mdi6.plus", "Add a branch"), None)

    def _repeat(self, step: steps.RepeatStep) -> None:
        self._own("repeat")
        self.note("Each pass must wait for the player's press.")

    def _call(self, step: steps.CallStep) -> None:
        self.field(self.path, "call", listed(self.depends_on(lambda: [*self.project.outline.all_routines])))
        self._called()
        self._table("given", {})

    def _events(self, step: steps.EventsStep) -> None:
        self._own("events")
        self.note("Each is presented by the routine for its type, or else as a placeholder.")
        self._called()

    def _called(self) -> None:
        def paths() -> list[StepPath]:
            return [
                path for path, _ in self.project.outline.called_by(self.stored(*self.path), with_off=True)
            ]

        self.links({_title(self.project, path): path for path in self.depends_on(paths)})


class RoutineForm(FlowForm):
    def __init__(self, bench: Workbench, path: StepPath) -> None:
        super().__init__(bench, (*path, "steps", 0))

        def rename(project: Project, new_name: str) -> StepEdit:
            return StepEdit(rename_routine(project, path, new_name), (*path[:-1], new_name))

        if self.depends_on(lambda: self.stored(*path) is ABSENT):
            return
        self.row(
            "Event" if path[-2] == "events" else "Name", self.name("Routine name", str(path[-1]), rename)
        )
        self.field(path, "about")
        self.field(path, "recovers_whole")
        if found := self.depends_on(lambda: callers(self.project, path)):
            self.section("Run by")
            self.links({_title(self.project, routine_path(each)): each for each in found})
        self.note("\nSelect a step in the flowchart to edit it, or press Add step.", "hint")
        self.finish()


def _title(project: Project, routine: StepPath) -> str:
    return f"{words.file_title(project, routine)} › {words.routine_title(routine)}"
