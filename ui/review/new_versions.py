"""New versions: captured in the worker while editing goes on, or taken from outside."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from PySide6.QtWidgets import QWidget

from studio.base.errors import InputError
from studio.base.plurals import counted
from studio.project.project import Project
from studio.references.add_version import TYPE_OF_SUFFIX, Target
from studio.references.record import Recipe, Reference
from studio.references.replay import WHOLE_ROUND
from ui.dialogs import Button, answer, ask, ask_text, file_to_open
from ui.review.candidate_dialog import CandidateDialog
from ui.review.capture_work import capture_and_commit
from ui.review.words import version_name
from ui.safety.saving import save_as
from ui.workbench import Workbench

if TYPE_CHECKING:
    from studio.references.capturing import Plan

Wanted: TypeAlias = tuple[str, Reference | None]
"""A state, and the reference of it to capture again."""


async def has_a_home(parent: QWidget, bench: Workbench) -> bool:
    """A sample's scratch folder goes when it is closed, and references with it."""
    bench.document.require_whole()
    if bench.document.is_sample:
        question = "This sample needs a folder of its own to keep references in. Save it first?"
        if await ask(parent, question, Button.Save | Button.Cancel) == Button.Save:
            await save_as(parent.window(), bench)
    return not bench.document.is_sample


async def capture_candidate(parent: QWidget, bench: Workbench) -> None:
    from studio.references.capturing import plan_capture

    bench.document.require_whole()
    await bench.review.watch.read_records()
    dialog = CandidateDialog(parent, bench)
    if not (await answer(dialog) and dialog.job):
        return
    project, recipe, ref_id = dialog.job.project, dialog.recipe(), dialog.reference_id()
    proves, option = dialog.proves.text().strip() or None, dialog.option.text().strip()
    if await has_a_home(parent, bench):
        root = bench.document.root
        plan = partial(plan_capture, root, project, recipe, ref_id=ref_id, proves=proves, option=option)
        made = await _capture(bench, plan, f"Capturing {recipe.state}")
        if made and not bench.review.watch.seen:
            bench.review.choose(made.state, made)


async def capture_gaps(parent: QWidget, bench: Workbench) -> None:
    if gaps := (await bench.review.watch.fresh_survey()).gaps:
        await _capture_each(parent, bench, gaps)
    else:
        bench.notice.emit("Nothing that a scenario shows is missing or stale.")


async def capture_state(parent: QWidget, bench: Workbench) -> None:
    await _capture_each(parent, bench, [(bench.review.state, None)])


async def recapture(parent: QWidget, bench: Workbench, references: Sequence[Reference]) -> list[Reference]:
    await bench.review.watch.read_records()
    now = bench.review.watch.references
    return await _capture_each(parent, bench, [(each.state, now.get(each.id, each)) for each in references])


async def capture_recipes(
    parent: QWidget, bench: Workbench, wanted: Sequence[tuple[Recipe, str | None]]
) -> None:
    """Each as a new version of the reference that is named with it, or else where it belongs."""
    from studio.references.capturing import plan_capture

    if not await has_a_home(parent, bench):
        return
    root, project = bench.document.root, bench.document.project
    for count, (recipe, ref_id) in enumerate(wanted, 1):
        plan = partial(plan_capture, root, project, recipe, ref_id=ref_id)
        if not await _capture(bench, plan, f"Capturing {recipe.state} ({count} of {len(wanted)})"):
            break


async def link_file(parent: QWidget, bench: Workbench) -> None:
    from studio.references.outside_versions import add_file

    kinds = " ".join(f"*{suffix}" for suffix in TYPE_OF_SUFFIX if suffix)
    target = await _target(parent, bench)
    if not (target and (path := await file_to_open(parent, "Use a file", f"Videos and pictures ({kinds})"))):
        return
    kind = TYPE_OF_SUFFIX.get(path.suffix.lower())
    question = "A single still is no proof of motion. Is this a storyboard, with several moments on it?"
    if kind != "storyboard" or await ask(parent, question, Button.Yes | Button.No) == Button.Yes:
        await _add(bench, lambda root, project: add_file(root, project, target, path, kind))


async def link_address(parent: QWidget, bench: Workbench) -> None:
    from studio.references.outside_versions import add_url

    target = await _target(parent, bench)
    if target and (url := await ask_text(parent, "Use a URL", "The address of a video or a GIF:", "")):
        await _add(bench, lambda root, project: add_url(root, project, target, url))


async def _target(parent: QWidget, bench: Workbench) -> Target | None:
    """What is open in the player; or else the user says which state it is for."""
    desk = bench.review
    if not await has_a_home(parent, bench):
        return None
    if desk.in_player:
        return Target(desk.state, desk.reference.id if desk.reference else None)
    states = [*bench.document.project.vocabulary.phases, WHOLE_ROUND]
    state = await ask_text(parent, "Add a reference", "Which state does it show?", desk.state, states)
    return Target(state) if state else None


async def _add(bench: Workbench, add: Callable[[Path, Project], Reference]) -> None:
    state = bench.review.state
    made = await asyncio.to_thread(add, bench.document.root, bench.document.project)
    await _announce(bench, made)
    # Unless the user has turned to another state meanwhile.
    if made.id in bench.review.watch.references and bench.review.state == state:
        bench.review.choose(made.state, made, made.under_review)


async def _capture_each(parent: QWidget, bench: Workbench, wanted: Sequence[Wanted]) -> list[Reference]:
    """What is already queued is passed over. One that fails stops no other, but a cancel stops all."""
    desk, document, media = bench.review, bench.document, bench.document.media
    made: list[Reference] = []
    if not await has_a_home(parent, bench):
        return made
    own = {
        name: each for each in wanted if (name := each[1].id if each[1] else each[0]) not in desk.capturing
    }
    failures, total = [], len(own)
    desk.capturing.update(own)
    try:
        for count, (name, each) in enumerate(list(own.items()), 1):
            desk.changed.emit()
            title = f"Capturing {name}" + (f" ({count} of {total})" if total > 1 else "")
            try:
                plan = partial(_plan_gap, document.root, document.project, each)
                if media is not document.media or not (reference := await _capture(bench, plan, title)):
                    break
                made.append(reference)
            except InputError as error:
                failures.append(f"{name}: {error}")
            desk.capturing.discard(name)
            del own[name]
    finally:
        desk.capturing.difference_update(own)
        desk.changed.emit()
    if total == len(made) == 1 and desk.reference and desk.reference.id == made[0].id:
        desk.choose(made[0].state, made[0])
    if failures:
        bench.tasks.failed.emit("\n".join([f"{counted(len(failures), 'capture')} failed.", *failures]))
    return made


def _plan_gap(root: Path, project: Project, wanted: Wanted) -> "Plan":
    from studio.references.missing_and_stale import Gap, plan_gap
    from studio.references.staleness import Judge

    return plan_gap(Judge(root, project), Gap(*wanted))


async def _capture(bench: Workbench, make_plan: Callable[[], "Plan"], title: str) -> Reference | None:
    """None if it was cancelled."""
    plan = await asyncio.to_thread(make_plan)
    outcome = await bench.captures.run(title, partial(capture_and_commit, plan), quiet=True)
    if outcome.error:
        raise outcome.error
    if outcome.result:
        await _announce(bench, outcome.result)
    return outcome.result


async def _announce(bench: Workbench, reference: Reference) -> None:
    await bench.review.watch.read_records()
    added = reference.versions[-1]
    place = (
        f"evidence beside v{reference.version().number}"
        if added in reference.evidence
        else "waiting for review"
    )
    bench.notice.emit(f"{reference.id} {version_name(added)} is {place}.")
