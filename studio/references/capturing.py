"""Capturing a candidate in three steps: `plan_capture`, run its job anywhere, then `commit` or `discard`.

Planning and committing read files, and committing walks through the range, so keep both off the GUI thread.
"""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import gettempdir

from studio.base.errors import InputError
from studio.base.files import remove
from studio.base.model import validate
from studio.base.time import frame_count
from studio.capture.formats import FORMATS
from studio.capture.job import CaptureJob, default_size
from studio.flow.build import build_timeline
from studio.project.project import Project
from studio.references import store
from studio.references.add_version import STILL_REFUSED, TYPE_OF_SUFFIX, Target, add_version, states_of
from studio.references.answer_cache import AnswerCache
from studio.references.content_hashes import Contents
from studio.references.fingerprint import Fingerprinter
from studio.references.hashing import hash_data
from studio.references.kept_inputs import keep_media, keep_scenarios, keep_values
from studio.references.record import Captured, Recipe, Reference, ReferenceType, Version
from studio.references.replay import WHOLE_ROUND


@dataclass(frozen=True)
class Plan:
    job: CaptureJob
    """It writes outside the project, so a capture that is killed leaves nothing there."""
    recipe: Recipe
    target: Target
    type: ReferenceType
    option: str
    contents: Contents
    """The assets as they were before the capture began."""


def job_for(root: Path, project: Project, recipe: Recipe) -> CaptureJob:
    """With an output of its own in the system's temporary folder."""
    output = Path(gettempdir()) / f"winstage-{secrets.token_hex(8)}{FORMATS[recipe.kind].suffix}"
    take = recipe.replay.take_in(project)
    timeline = build_timeline(project, take)
    start, end = recipe.span.times_in(timeline)
    size = recipe.size or default_size(timeline, output, recipe.kind)
    options = recipe.model_dump(include={"kind", "strip", "compact", "label"})
    try:
        return CaptureJob(root, project, take, start, end, recipe.fps, size, output, **options)
    except InputError as error:
        raise InputError(error.cause) from error


def plan_capture(
    root: Path,
    project: Project,
    recipe: Recipe,
    *,
    ref_id: str | None = None,
    proves: str | None = None,
    option: str = "",
) -> Plan:
    """`project` may hold unsaved edits. An option of `ref_id` is played on the seed of its other versions."""
    state = recipe.state if recipe.state in states_of(project) else WHOLE_ROUND
    target = Target(state, ref_id, proves)
    if ref_id is not None:
        reference = store.load_reference(root, ref_id)
        target = replace(target, state=reference.state) if target.state == WHOLE_ROUND else target
        if option and reference.recipe:
            take = recipe.replay.take.model_copy(update={"seed": reference.recipe.replay.take.seed})
            recipe = recipe.model_copy(update={"replay": recipe.replay.model_copy(update={"take": take})})
    target.check(root, project)
    expected = target.find(root, project, lambda version: _plays(version, recipe, project))
    # Another process may yet take a new reference's number.
    label = expected.id if expected.versions or ref_id else expected.id.rpartition("-")[0]
    job = job_for(root, project, recipe := recipe.model_copy(update={"label": label}))
    if frame_count(job.end - job.start, job.fps) < 2:
        raise InputError(STILL_REFUSED)
    kind = TYPE_OF_SUFFIX[job.output.suffix]
    # A trial, so that a name that would be refused does not cost a capture.
    validate(Version, {"number": 1, "type": kind, "file": "v1", "sha256": hash_data(), "option": option})
    contents = Contents(root)
    for asset in project.assets.assets.values():
        contents.of(asset)
    return Plan(job, recipe, target, kind, option.strip(), contents)


def commit(plan: Plan) -> Reference:
    """Record the job's finished file, as the reference's last version. The temporary file goes either way."""
    job, recipe = plan.job, plan.recipe
    root, project = job.root, job.project
    try:
        if not job.output.exists():
            raise InputError("the capture did not finish", job.output)
        printer = Fingerprinter(project, plan.contents, AnswerCache(root))
        fingerprint, now = printer.fingerprint(recipe), Contents(root)
        for key, content in fingerprint.media.items():
            if now.of(asset := project.assets.assets[key]) != content:
                raise InputError("changed during the capture; capture it again", root / asset.file)
        with store.locked(root):
            reference = plan.target.find(root, project, lambda version: _plays(version, recipe, project))
            for key, content in fingerprint.media.items():
                keep_media(root, project.assets.assets[key], content)
            captured = Captured(
                recipe=recipe,
                frames=frame_count(job.end - job.start, job.fps),
                size=job.size,
                fingerprint=fingerprint.digest,
                inputs=printer.inputs(recipe),
                values=keep_values(root, project, recipe.replay.scenario),
                scenarios=keep_scenarios(root, project),
                media=fingerprint.media,
                presets=fingerprint.presets,
            )
            fields = {"type": plan.type, "option": plan.option, "captured": captured}
            return add_version(root, reference, fields, job.output, job.output.suffix)
    finally:
        discard(plan)


def discard(plan: Plan) -> None:
    remove(plan.job.output)


def _plays(version: Version, recipe: Recipe, project: Project) -> bool:
    """Whether it is of the same round, played in the same way, and of the same one of its like phases."""
    if version.captured is None:
        return False
    own = version.captured.recipe
    phases = {project.timing.path_now(each.span.start.phase or "") for each in (own, recipe)}
    return own.replay.subject == recipe.replay.subject and len(phases) == 1
