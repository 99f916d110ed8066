"""Comparing a recording of a build with a reference, and keeping the result as evidence."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from studio.base.errors import InputError
from studio.base.model import validate
from studio.base.time import SECOND, Ticks, to_ms
from studio.build_comparison.alignment import Alignment, align
from studio.build_comparison.drift import lag_curve
from studio.build_comparison.expected import Expected, work_out
from studio.build_comparison.finding import BEGUN_LATE, CUT_SHORT, UNLIKE, Finding
from studio.build_comparison.locating import locate, with_backdrop
from studio.build_comparison.onsets import Lookout
from studio.build_comparison.phase_times import PhaseTimes
from studio.build_comparison.screen_recording import ScreenRecording, open_recording
from studio.build_comparison.sound_times import sound_findings
from studio.capture.shoot import MakeRenderer
from studio.references import review
from studio.references.build_result import BuildResult, Timed, Timeliness
from studio.references.hashing import hash_file
from studio.references.history import Comparison
from studio.references.record import Reference, Version

Progress: TypeAlias = Callable[[int, int], None]

_STAGES = {
    "recording": (0, 50),
    "reference": (50, 70),
    "alignment": (75, 85),
    "phases": (85, 95),
    "sounds": (95, 100),
}
_AGREES = 0.3
_ANOTHER_ROUND = 0.28
_SLOW_FRAME, _JERKY = 1 / 19, 0.55
_NOT_FOUND = Finding(why="The reference was not found.")
_NOT_PLAYED = "The game is in the recording, but no phase of this reference could be made out."


def version_to_compare(reference: Reference, number: int | None = None) -> Version:
    """By default the approved one, or else the current one."""
    version = (number is None and reference.approved) or reference.version(number)
    if version.captured is None:
        cause = f"v{version.number} was made outside the studio, so its phases and sounds are not known"
        raise InputError(cause, reference.id)
    return version


def compare_build(
    root: Path,
    version: Version,
    video: Path,
    tolerance_ms: float,
    make_renderer: MakeRenderer,
    progress: Progress,
) -> BuildResult:
    assert version.captured
    reached = -1

    def stage(name: str) -> Callable[[float], None]:
        def report(share: float) -> None:
            nonlocal reached
            if (percent := int(np.interp(share, (0, 1), _STAGES[name]))) > reached:
                progress(reached := percent, 100)

        return report

    with open_recording(video, stage("recording")) as recording:
        expected = work_out(root, version.captured, make_renderer, stage("reference"))
        found = _judged(expected, recording, tolerance_ms, stage)
        facts = {"video": video.name, "video_sha256": hash_file(video), "tolerance_ms": tolerance_ms}
        return validate(BuildResult, facts | found | {"frame_ms": _ms(recording.interval)}, video)


def keep(root: Path, ref_id: str, version: Version, result: BuildResult, by: str = "") -> Comparison:
    fields = {"version": version.number, "sha256": version.sha256, "by": by.strip(), "result": result}
    return review.append(root, ref_id, [validate(Comparison, fields)]).comparisons[-1]


def _judged(
    expected: Expected,
    recording: ScreenRecording,
    tolerance_ms: float,
    stage: Callable[[str], Callable[[float], None]],
) -> dict[str, Any]:
    moments = [*((phase.path, phase.start) for phase in expected.phases), ("end", expected.length)]
    cues = [(cue.key, cue.start - expected.start) for cue in expected.cues]

    def not_found(why: str) -> dict[str, Any]:
        phases, sounds = ([_timed(*each, _NOT_FOUND, 0, 0) for each in some] for some in (moments[:-1], cues))
        return {"phases": phases, "sounds": sounds, "notices": [why]}

    if (place := locate(expected, recording)) is None:
        return not_found("No part of the recording looks like this reference. Is all of the game in view?")
    if expected.cover is not None:
        expected, place = with_backdrop(expected, recording, place)
    if (alignment := align(expected, recording, place, stage("alignment"))) is None:
        if not np.ptp(expected.coarse, axis=0).any():
            return not_found("Nothing moves in this reference, particles aside, so nothing marks its times.")
        return not_found(_NOT_PLAYED)
    times = PhaseTimes(expected, recording, alignment, Lookout(expected, recording, place))
    seen = times.findings(stage("phases"))
    if not _is_played(seen, alignment):
        return not_found(_NOT_PLAYED)
    told = [
        (due / SECOND, each.time - due / SECOND)
        for (_, due), each in zip(moments, seen, strict=True)
        if each.time is not None
    ]
    offset, curve = told[0][1], lag_curve(alignment, told)
    dues, lags = np.array(curve).T
    heard = sound_findings(
        expected, recording.track, lambda due: due + np.interp(due, dues, lags), stage("sounds")
    )
    *phases, end = (
        _timed(*each, finding, offset, tolerance_ms) for each, finding in zip(moments, seen, strict=True)
    )
    is_another = alignment.unlikeness(expected.with_particles) > _ANOTHER_ROUND
    is_jerky = recording.interval > _SLOW_FRAME or alignment.stalled() > _JERKY
    notices = {
        "Its start was not seen, so times count from the first phase that was.": seen[0].time is None,
        "The recording does not hold all of the reference.": bool({CUT_SHORT, BEGUN_LATE} & {*seen[:-1]}),
        "Much of the picture differs. Is it the same round?": is_another,
        "The picture is jerky, or has few frames a second, so its times are rough.": is_jerky,
        "The recording has no sound.": bool(cues) and recording.track is None,
    }
    return {
        "offset_ms": _ms(offset),
        "box": [round(edge / side, 5) for edge, side in zip(place.box, recording.size * 2, strict=True)],
        "complete": not (
            is_another or seen[0].time is None or {CUT_SHORT, BEGUN_LATE, UNLIKE} & {*seen[:-1]}
        ),
        "phases": phases,
        "end": None if end.found_ms is None else end,
        "sounds": [_timed(*cue, each, offset, tolerance_ms) for cue, each in zip(cues, heard, strict=True)],
        "drift": [(round(due * 1000), round((lag - offset) * 1000)) for due, lag in curve],
        "notices": [words for words, holds in notices.items() if holds],
    }


def _is_played(seen: list[Finding], alignment: Alignment) -> bool:
    """One sighting may be chance, or a button that every round has, unless the motion agrees too."""
    if all(each.time is None for each in seen[:-1]):
        return False
    whole = alignment.between(0, len(alignment.reference))
    agreement = alignment.agreement(slice(whole.start, whole.stop, (whole.stop - whole.start) // 200 + 1))
    sighted = sum(each.time is not None and not each.why for each in seen)
    return sighted > 0 if agreement is None else sighted > 1 or agreement >= _AGREES


def _timed(name: str, due: Ticks, finding: Finding, offset: float, tolerance_ms: float) -> Timed:
    expected_ms, found_ms = round(to_ms(due), 1), None if finding.time is None else _ms(finding.time - offset)
    verdict: Timeliness = "missing" if finding.missing else "unknown"
    if found_ms is not None:
        drift = round(found_ms - expected_ms, 1)
        verdict = "on time" if abs(drift) <= tolerance_ms else "late" if drift > 0 else "early"
    return Timed(name=name, expected_ms=expected_ms, found_ms=found_ms, verdict=verdict, why=finding.why)


def _ms(seconds: float) -> float:
    return round(float(seconds) * 1000, 1) + 0.0
