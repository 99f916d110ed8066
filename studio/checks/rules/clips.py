"""What a clip asks for and cannot get, and what it holds and never plays."""

from studio.checks.finding import Fix, listed
from studio.checks.rule import FILES, Findings, fault, rule
from studio.project.clips.parameters import mentioned
from studio.project.clips.timing import REACHED
from studio.project.clips.tracks import TrackName
from studio.project.edits import Changes
from studio.project.media import Media
from studio.project.project import Project
from studio.timeline.clips.counting import tiers_of


@rule("missing-clip-frames", "clips ask for frames that are not there", ("clips", "assets", FILES))
def missing_frames(project: Project, media: Media) -> Findings:
    for name, clip in project.clips.items():
        for key, layer in clip.layers.items():
            if (picture := layer.picture) is None or mentioned(picture.asset):
                continue
            tracks = (
                track for text, track in clip.tracks.items() if TrackName.of(text)[:2] == (key, "frame")
            )
            keyed = [each.value for track in tracks for each in (*track.keys, *track.portrait)]
            wanted = (
                each for each in (picture.frame, *picture.frames, *keyed) if each and isinstance(each, str)
            )
            frames = media.sheet(picture.asset).frames
            lacking = [each for each in dict.fromkeys(wanted) if each not in frames and not mentioned(each)]
            # A plain image serves for any frame.
            if lacking and len(frames) > 1:
                message = (
                    f"{picture.asset} has no frame {listed(lacking)}, which {key} of the clip {name} shows."
                )
                yield fault(("clips", name, "layers", key), message)


@rule("never-reached", "keys, marks and sounds of clips never come", ("clips", "settings"))
def never_reached(project: Project, _: Media) -> Findings:
    tiers = {REACHED + tier.name for tier in tiers_of(project, 1)}
    for name, clip in project.clips.items():
        moments: dict[tuple[str, str], float | str] = {("marks", key): ms for key, ms in clip.marks.items()}
        moments |= {("sounds", key): sound.at for key, sound in clip.sounds.items()}
        for text, track in clip.tracks.items():
            last = max(each.ms for each in (*track.keys, *track.portrait))
            moments["tracks", text] = TrackName.of(text).mark or (0 if track.repeat or track.yoyo else last)
        for (part, key), moment in moments.items():
            path, what = ("clips", name, part, key), f"The {part[:-1]} {key} of the clip {name}"
            if isinstance(moment, str):
                if moment.startswith(REACHED) and moment not in (*tiers, *clip.marks):
                    yield fault(
                        path, f"{what} waits for {moment}, and there is no such tier.", severity="warning"
                    )
            elif (beyond := round(moment - clip.duration_ms, 3)) > 0:
                longer: Changes = {
                    ("clips", name, "sections", len(clip.sections) - 1, "ms"): clip.sections[-1].ms + beyond
                }
                message = f"{what} goes on to {moment:g} ms, and the clip ends at {clip.duration_ms:g}."
                yield fault(path, message, Fix("Lengthen the clip", longer), severity="warning")
