"""The menu that adds a step, with a first draft that fits the round on the stage."""

from functools import partial

from PySide6.QtWidgets import QWidget

from studio.flow import step_drafts
from studio.flow.expression_offers import likely, shown, value_or_none
from studio.presets.clip_library import LibraryClip, clip_library
from studio.presets.library_clip_edits import as_new_clip
from studio.project.changes.flow_steps import lengths_at, new_phase_name, phases_at
from studio.project.clips.clip import Clip
from studio.project.edits import Changes
from studio.project.flow import steps
from studio.project.flow.files import ROUND, Routine
from studio.project.flow.parts.spec import PartSpec
from studio.project.flow.steps import AnyStep, StepPath
from studio.project.names import unused_name, usable_name
from ui.dialogs import ask_text
from ui.panels.flow.step_actions import StepActions
from ui.panels.flow.words import KINDS, WAITS, spoken
from ui.widgets.menus import LiveMenu
from ui.workbench import Workbench

NAME = "Name (letters, digits, _ and -)"
_METERS = {"win_meter": "payout", "balance_meter": "answer.balance", "bet_meter": "bet"}
NEW_CHOICE = steps.ChooseStep(choose=(steps.Arm(when="payout > 0"), steps.Arm()))


def settable(bench: Workbench) -> dict[str, steps.Expression]:
    """The meters and the variables, each with a first expression for it."""
    variables = bench.document.project.outline.variables
    starts = {name: repr(v.start) if isinstance(v.start, str) else v.start for name, v in variables.items()}
    return {**_METERS, **starts}


class Adding:
    def __init__(self, bench: Workbench, parent: QWidget, gap: StepPath) -> None:
        self._bench, self._parent, self._gap = bench, parent, gap
        self._project, self._visit = bench.document.project, bench.flow_editing.visit(gap)
        self._near = step_drafts.nearest_values(self._project, gap, self._visit)
        self._add = partial(StepActions(bench).add, gap)

    def fill(self, menu: LiveMenu) -> None:
        def entry(key: str, step: AnyStep) -> None:
            menu.entry(KINDS[key].title, partial(self._add, step), glyph=KINDS[key].glyph)

        project = self._project
        for key, fill in (("clip", self._clips), ("each", self._lists), ("set", self._values)):
            menu.submenu(KINDS[key].title, fill, glyph=KINDS[key].glyph)
        entry("choose", NEW_CHOICE)
        entry("wait", steps.WaitStep(wait=unused_duration("wait", [*lengths_at(project, self._gap)])))
        entry("phase", steps.PhaseStep(phase=new_phase_name(project, "phase")))
        menu.addSeparator()
        for name, part in reversed(project.outline.parts.items()):
            menu.submenu(part.title, partial(self._actions, name, part), glyph=KINDS["do"].glyph)
        menu.addSeparator()
        menu.submenu(KINDS["call"].title, self._routines, glyph=KINDS["call"].glyph)
        marks = [mark for each in phases_at(project, self._gap) for mark in project.anchors(each)]
        entry("mark", steps.MarkStep(mark=unused_name("moment", marks)))
        entry("events", steps.EventsStep(events="round.events"))
        menu.submenu("Wait for", self._waits, glyph=KINDS["wait_for"].glyph)
        if project.settings.bets_in_stages:
            entry("repeat", steps.RepeatStep(repeat="answer.takes_bets"))

    def _clips(self, menu: LiveMenu) -> None:
        menu.entry("A new clip…", lambda: self._bench.tasks.start(self._new_clip()), glyph="mdi6.plus")
        menu.submenu("From the library", self._library)
        menu.submenu("Of this project", self._own_clips)

    def _own_clips(self, menu: LiveMenu) -> None:
        for name, clip in sorted(self._project.clips.items()):
            menu.entry(name, partial(self._add_clip, name, clip))

    def _add_clip(self, name: str, clip: Clip, needs: Changes | None = None) -> None:
        self._add(step_drafts.clip_step(name, clip, self._visit, self._near), needs=needs)

    def _library(self, menu: LiveMenu) -> None:
        for each in (each for each in clip_library().values() if not each.is_motion):
            menu.entry(each.title, partial(self._start_taking, each)).setToolTip(each.clip.about)

    def _start_taking(self, entry: LibraryClip) -> None:
        async def take() -> None:  # As a task, a folder that cannot be written is reported.
            document = self._bench.document
            name, needs = as_new_clip(document.project, document.media, entry)
            # One that was taken before serves again, until it has been changed.
            if document.project.clips.get(entry.name) == needs["clips", name]:
                name, needs = entry.name, {}
            self._add_clip(name, entry.clip, needs)

        self._bench.tasks.start(take())

    async def _new_clip(self) -> None:
        wanted = unused_name(
            self._near[0] if self._near[0] not in ("event", "round") else "clip", self._project.clips
        )
        if typed := await ask_text(self._parent, "New clip", NAME, wanted):
            name = unused_name(usable_name(typed), self._project.clips)
            clip, step = step_drafts.new_clip(self._project, name, self._visit, self._near)
            self._add(step, needs={("clips", name): clip})

    def _lists(self, menu: LiveMenu) -> None:
        currency, taken = self._project.settings.currency, self._visit.playing.values if self._visit else ()
        for text in likely(self._visit, self._near, "list") if self._visit else ():
            item = step_drafts.item_name(text)
            step = steps.EachStep(each=text, item=unused_name(item, taken))
            menu.entry(
                text, partial(self._add, step), shown(value_or_none(self._visit, text), "list", currency)
            )
        menu.entry("Another list", partial(self._add, steps.EachStep(each="range(3)")))

    def _values(self, menu: LiveMenu) -> None:
        variables = self._project.outline.variables
        for name, start in settable(self._bench).items():
            about = variables[name].about[:60] if name in variables else ""
            menu.entry(name, partial(self._add, steps.SetStep(set={name: start})), about)
        menu.entry("A value of my own", partial(self._add, steps.SetStep(set={"value": 0})))

    def _actions(self, name: str, part: PartSpec, menu: LiveMenu) -> None:
        for key, action in part.actions.items():
            step = step_drafts.action_step(self._project, f"{name}.{key}", self._visit, self._near)
            menu.entry(spoken(key), partial(self._add, step), action.about.partition(". ")[0])

    def _routines(self, menu: LiveMenu) -> None:
        new = unused_name("routine", routines := self._project.outline.all_routines)
        routines_now = self._project.flow.routines | {new: Routine()}
        needs = {("flow", "routines"): routines_now}
        menu.entry(
            "A new routine", partial(self._add, steps.CallStep(call=new), needs=needs), glyph="mdi6.plus"
        )
        for name in (each for each in routines if each != ROUND):
            menu.entry(name, partial(self._add, steps.CallStep(call=name)), routines[name][0][1].about[:60])

    def _waits(self, menu: LiveMenu) -> None:
        for key, title in WAITS.items():
            menu.entry(
                title.capitalize(), partial(self._add, steps.WaitForStep.model_validate({"wait_for": key}))
            )


def unused_duration(stem: str, taken: list[str]) -> str:
    return unused_name(stem, (each.removesuffix("_ms") for each in taken)) + "_ms"
