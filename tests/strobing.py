"""Projects that flash."""

from studio.project.edits import edited


def strobe_clip(hz=10, ms=1000, colour="#ffffff", **solid):
    half = 500 / hz
    keys = [{"ms": 0, "value": 0}, {"ms": half, "value": 1}]
    return {
        "sections": [{"name": "main", "ms": ms}],
        "layers": {"light": {"depth": 40, "solid": {"color": colour, **solid}}},
        "tracks": {"light.alpha": {"keys": keys, "yoyo": True, "repeat": -1}},
    }


def with_strobe(project, anchor="flop.start", **options):
    row = {"id": "strobe", "anchor": anchor, "action": "play_clip", "target": "background", "clip": "strobe"}
    cues = [*(each.model_dump(mode="json") for each in project.timing.cues), row]
    return {("clips", "strobe"): strobe_clip(**options), ("timing", "cues"): cues}


def strobing(project, anchor="flop.start", **options):
    return edited(project, with_strobe(project, anchor, **options))
