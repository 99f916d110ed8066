"""Turns the last rounds of a session into a recording, its log, and the job that makes its video."""

import json
from pathlib import Path

from studio.base.errors import InputError
from studio.base.files import atomic_output
from studio.base.model import validate
from studio.capture.formats import DEFAULT_FPS
from studio.capture.job import CaptureJob, default_size
from studio.flow.build import build_timeline
from studio.project.own_files import refuse_own
from studio.recordings.file import MAX_BYTES, SUFFIX, RecordingFile
from studio.recordings.retimed_log import fitted
from studio.recordings.rows import log_csv, log_rows
from studio.recordings.session import Excerpt
from studio.references.kept_inputs import values_of


def saved_paths(path: Path) -> tuple[Path, Path, Path]:
    """The recording, its log and its video."""
    name = path.stem if path.suffix.lower() in (SUFFIX, ".csv", ".mp4") else path.name
    return path.with_name(name + SUFFIX), path.with_name(f"{name}.csv"), path.with_name(f"{name}.mp4")


def save_recording(root: Path, excerpt: Excerpt, media: dict[str, str], path: Path) -> CaptureJob:
    """Writes the recording and the log, both or neither. `media` is from `asset_hashes`."""
    recording, log, video = saved_paths(path)
    _, project, played, finished = excerpt
    refuse_own(root, project, recording, log, video)
    take = fitted(project, played, finished)
    parts = {"finished": finished, "take": take, "values": values_of(project, None), "media": media}
    data = validate(RecordingFile, parts, recording).model_dump(mode="json")
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode() + b"\n"
    if len(text) > MAX_BYTES:
        raise InputError(f"would be over the limit of {MAX_BYTES // 2**20} MB; save fewer rounds", recording)
    timeline = build_timeline(project, take)
    job = CaptureJob(root, project, take, 0, timeline.end, DEFAULT_FPS, default_size(timeline, video), video)
    with atomic_output(recording) as new_recording, atomic_output(log) as new_log:
        new_recording.write_bytes(text)
        new_log.write_bytes(log_csv(log_rows(timeline)).encode())
    return job
