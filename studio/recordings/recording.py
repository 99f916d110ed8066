"""A recording, opened in a project: it plays as recorded, or with today's values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from studio.base.errors import InputError
from studio.base.time import Ticks
from studio.flow.build import build_timeline
from studio.project.edits import ABSENT
from studio.project.project import Project
from studio.project.settings import Orientation
from studio.recordings.file import RecordingFile, read_recording_file
from studio.recordings.retimed_log import fitted
from studio.recordings.rows import SWITCH_TITLES
from studio.references.kept_inputs import project_of
from studio.references.project_values import Difference, every_difference
from studio.references.stale_reasons import Change, in_words
from studio.references.staleness import Judge
from studio.timeline.log import Entry, Switch, Switches, Take


@dataclass(frozen=True)
class Recording:
    path: Path
    file: RecordingFile
    recorded: Project

    def project(self, today: Project, todays_values: bool) -> Project:
        """The pictures and sounds are always today's: a recording holds only their hashes."""
        if todays_values:
            return today
        assets = self.recorded.assets.assets | today.assets.assets
        return replace(self.recorded, assets=today.assets.model_copy(update={"assets": assets}))

    def take(
        self,
        project: Project,
        switches: Switches | None = None,
        entries: Sequence[Entry] = (),
        answer_delay: Ticks = 0,
        orientation: Orientation | None = None,
        seed: int | None = None,
        failed_assets: Sequence[str] = (),
    ) -> Take:
        """Fitted to `project`. The `switches` that are on stay on throughout, and the rest is added."""
        take, held = self.file.take, {name: True for name in SWITCH_TITLES if getattr(switches, name, False)}
        log = tuple(
            Switch(at=each.at, switches=each.switches.model_copy(update=held))
            if isinstance(each, Switch)
            else each
            for each in take.log
        )
        options = {
            "log": log,
            "switches": take.switches.model_copy(update=held),
            "orientation": orientation or take.orientation,
            "seed": take.seed if seed is None else seed,
            "failed_assets": tuple(sorted({*take.failed_assets, *failed_assets})),
        }
        take = fitted(project, take.model_copy(update=options), self.file.finished, answer_delay)
        if entries:
            log = tuple(sorted((*take.log, *entries), key=lambda entry: entry.at or 0))
            take = fitted(project, take.model_copy(update={"log": log}), self.file.finished)
        return take

    def changed_assets(self, root: Path, today: Project) -> list[Change]:
        """This reads every asset."""
        judge, changes = Judge(root, today), []
        for key, content in self.file.media.items():
            if judge.contents.of(asset := today.assets.assets.get(key)) != content:
                now = asset.model_dump(mode="json") if asset else ABSENT
                changes.append(in_words(judge, Difference(("assets", "assets", key), content, now)))
        return changes

    def changed_values(self, root: Path, today: Project) -> list[Change]:
        judge = Judge(root, today)
        return [in_words(judge, each) for each in every_difference(self.recorded, today)]


def open_recording(path: Path, today: Project) -> Recording:
    file = read_recording_file(path)
    try:
        recording = Recording(path, file, project_of(file.values))
        if (template := recording.recorded.settings.template) != today.settings.template:
            raise InputError(f"was recorded in a {template} project; this is a {today.settings.template} one")
        _try_out(recording)
    except InputError as error:
        raise InputError(str(error), path) from error
    return recording


def _try_out(recording: Recording) -> None:
    """The flow trusts its server, and these answers come from a file."""
    try:
        timeline = build_timeline(recording.recorded, recording.take(recording.recorded))
        for phase in timeline.phases:
            timeline.frame(phase.start)
    except (ValueError, LookupError, ArithmeticError) as error:
        raise InputError("its presses and answers do not make up whole rounds") from error
