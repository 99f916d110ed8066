"""What people write and sign: blocks, popups, document control and budgets."""

import math
from collections.abc import Iterator

from studio.base.time import to_ms
from studio.blocks.block import blocks
from studio.blocks.field_words import BEHAVIOUR, ms_text
from studio.blocks.sample_text import sample_texts
from studio.blocks.tables import document_control, popup_inventory
from studio.checks.finding import Fix, Moment, listed
from studio.checks.rule import BRANCHES, FLOW, Findings, fault, rule
from studio.checks.sign_off import is_signed
from studio.play.played_scenarios import showings
from studio.project.cue_terms import MAX_MS
from studio.project.edits import Changes, ValuePath
from studio.project.media import Media
from studio.project.project import Project
from studio.project.prose import TODO, is_open

_POPUP_FIELDS = {"open": "trigger", "failure": "fallback"}


def block_path(phase: str, *field: str) -> ValuePath:
    return ("timing" if field and field[0] in BEHAVIOUR else "animations", "phases", phase, *field)


@rule("todo", f"places still have a {TODO}", (*FLOW, "document", "presets"), "todos")
def todos(project: Project, _: Media) -> Findings:
    for block in blocks(project):
        if fields := block.open_fields:
            message = (
                f"The block of {block.phase} has a {TODO} in {', '.join(each.label for each in fields)}."
            )
            yield fault(block_path(block.phase, fields[0].key), message)
    for row in document_control(project):
        if is_open(row.text):
            waived: Changes = {("document", "out_of_scope"): [*project.document.out_of_scope, row.key]}
            path: ValuePath = ("document", row.key)
            fix = Fix("Mark out of scope", waived)
            if row.key == "feature_id" and not project.document.feature_id:  # As in every new project.
                yield fault(path, "Document control has no Feature ID yet.", fix, severity="note")
            else:
                yield fault(path, f"Document control has a {TODO} in {row.label}.", fix)
    for popup in popup_inventory(project):
        if "dismiss" in popup.open_rules:
            message = f"The popup “{popup.title}” has a {TODO} for its dismissal."
            yield fault(("timing", "phases", popup.phases[-1], "dismiss"), message)
    for path, what, text in _optional_texts(project):
        if text and is_open(text):
            yield fault(path, f"{what} has a {TODO}.")


@rule("sample-text", "places still have the sample's text", (*BRANCHES, "animations", "document"), "todos")
def sample_text(project: Project, _: Media) -> Findings:
    if (places := sample_texts(project)) and not is_signed(project, "todos"):
        message = (
            f"The sample's own text is still in {listed([*places])}. Rewrite it for this game, "
            "or sign off todos if it is true as it stands."
        )
        yield fault(next(iter(places.values())), message, severity="note")


def _optional_texts(project: Project) -> Iterator[tuple[ValuePath, str, str]]:
    yield ("settings", "name"), "The game's name", project.settings.name
    for number, version in enumerate(project.document.versions):
        yield ("document", "versions", number, "name"), "A client version's name", version.name
    for block in blocks(project):
        for field in () if block.written.out_of_scope else ("comment", "uses_standard"):
            what = f"The phase sheet's row for {block.phase}"
            yield block_path(block.phase, field), what, getattr(block.written, field)
    for part in ("presets", "scenarios"):
        for name, content in getattr(project, part).items():
            yield (part, name, "about"), f"The description of {name}", content.about


@rule("popup-rule", "popup rules are undecided", (*BRANCHES, "timing", "animations", "document"), "popups")
def popup_rules(project: Project, _: Media) -> Findings:
    for popup in popup_inventory(project):
        for name in popup.open_rules:
            message = f"The popup “{popup.title}” has no {name} rule."
            if name in _POPUP_FIELDS:
                yield fault(block_path(popup.phases[0], _POPUP_FIELDS[name]), message)
                continue
            path = ("timing", "phases", popup.phases[-1], name)
            fixes = (
                Fix(title, {path: how}) for title, how in (("By timeout", "timeout"), ("On a press", "press"))
            )
            yield fault(path, message, *fixes)


@rule("animation-events", "triggers and completion events are not named", FLOW, "animations")
def animation_events(project: Project, _: Media) -> Findings:
    for block in blocks(project):
        for field in block.open_fields:
            if field.key in ("trigger", "completion_event"):
                message = f"The animation of {block.phase} names no {field.label.lower()}."
                yield fault(block_path(block.phase, field.key), message)


@rule("over-budget", "animations are over their budgets", FLOW)
def budgets(project: Project, _: Media) -> Findings:
    for block in blocks(project):
        if block.over_budget_ms and not block.written.out_of_scope:
            path, length_ms = block_path(block.phase, "budget_ms"), math.ceil(to_ms(block.longest.ticks))
            shown = (
                Moment(scenario, phase.start)
                for scenario, _timeline, phase in showings(project).get(block.phase, ())
                if phase.end - phase.start == block.longest.ticks
            )
            fixes = [Fix(f"Allow {length_ms} ms", {path: length_ms})] if length_ms <= MAX_MS else []
            budget = ms_text(block.written.budget_ms or 0)
            message = (
                f"{block.phase} takes {length_ms} ms {block.longest.when}".strip()
                + f", and its budget is {budget}."
            )
            yield fault(path, message, *fixes, moment=next(shown, None))


@rule("sign-off", "items await a sign-off", (*BRANCHES, "document.sign_offs"), "diagram")
def sign_offs(project: Project, _: Media) -> Findings:
    if is_signed(project, "diagram"):
        return
    if signed := project.document.sign_offs.get("diagram"):
        message = f"The branches have changed since {signed.name} signed off the diagram on {signed.date}."
    else:
        message = "Someone must sign off that the diagram matches the GDD and the server's states."
    yield fault(("document", "sign_offs", "diagram"), message, severity="warning" if signed else "note")
