"""What is seen and heard, in words that do not depend on how the studio arrives at it.

A thing is a flat dict. Its strings must stay the same, and its numbers within `TOLERANCE`. Lengths are pixels
of the stage, after every scale; shares are percentages; times are milliseconds. What has its usual value is
left out, so a new property changes nothing here until something uses it.

This is the only file that knows the nodes' fields. When they change, change it to say the same.
"""

import numpy as np

from studio.base.time import MS, NEVER
from studio.timeline.nodes import Art, Fill, Label, Particles, Stroke
from studio.timeline.simulate import simulate

TOLERANCE = 0.02
USUAL = {"opacity": 100, "stretch": 100, "gain": 100, "fit": "contain", "colour": "#ffffff"}


def seen(timeline, time, media):
    """Back to front, without what cannot be seen."""
    things = (_plain(_drawn(node, media)) for node in timeline.frame(time))
    return [thing for thing in things if _shows(thing)]


def heard(timeline):
    things = (
        {"is": "sound", "of": cue.key, "start": _ms(cue.start), "loops": "yes" * cue.loop}
        | {"stop": _ms(cue.stop), "muted": _ms(cue.muted), "gain": 100 * cue.gain}
        | {"fade_in": _ms(cue.fade_in), "fade_out": _ms(cue.fade_out)}
        for cue in sorted(timeline.sounds, key=lambda cue: (round(cue.start / MS), cue.key, cue.stop))
    )
    return list(map(_plain, things))


def phases(timeline):
    """Their paths seed the emitters and anchor the references."""
    return [
        _plain({"is": "phase", "path": phase.path, "start": _ms(phase.start), "end": _ms(phase.end)})
        for phase in timeline.phases
    ]


def _drawn(node, media):
    across, down = node.zoom * node.scale_x, node.zoom * node.scale_y
    thing = {"x": node.x, "y": node.y, "angle": node.angle, "opacity": 100 * node.alpha, "press": node.press}
    if node.window:
        thing |= {"seen_from": node.window[0], "seen_to": node.window[1]}
    match node.content:
        case Art() as art:
            own = {"is": "picture", "of": art.key, "frame": art.frame, "fit": art.fit, "blur": 100 * art.blur}
            own |= {"width": art.width * across, "height": art.height * down, "corner": art.border * down}
        case Label() as label:
            own = {"is": "text", "of": label.font, "text": label.text, "bold": "yes" * label.bold}
            own |= {"size": label.size * down, "stretch": 100 * across / (down or 1)}
            own |= {"colour": _colour(label.color), "widest": label.max_width * across}
        case Fill() as fill:
            own = {"is": "solid", "colour": _colour(fill.color), "corner": fill.radius * down}
            own |= {"width": fill.width * across, "height": fill.height * down}
        case Stroke() as line:
            own = {"is": "line", "colour": _colour(line.color), "thickness": line.width * down}
            for number, (x, y) in enumerate(line.points):
                own |= {f"x{number}": node.x + x * across, f"y{number}": node.y + y * down}
            del thing["x"], thing["y"]
        case Particles() as emitter:
            own = {"is": "particles", "of": emitter.preset.texture, "scale": 100 * down}
            own |= _crowd(node, emitter, media.sheet(emitter.preset.texture))
    return own | thing


def _crowd(node, emitter, sheet):
    """Enough to tell another seed, step or preset."""
    if emitter.home:
        node = node._replace(x=emitter.home[0], y=emitter.home[1])
    crowd = simulate(node, emitter, sheet).at(emitter.step)
    if not len(crowd):
        return {}
    values = {"x": crowd.x, "y": crowd.y, "scale": 100 * crowd.scale_x, "opacity": 100 * crowd.alpha}
    return {"count": len(crowd)} | {f"mean_{name}": _mean(each) for name, each in values.items()}


def _mean(values):
    """Phaser holds no number for some particles."""
    return float(np.nansum(values)) / len(values)


def _shows(thing):
    needs = {"picture": ("width", "height"), "solid": ("width", "height"), "text": ("size",)}
    needs |= {"line": ("thickness",), "particles": ("count",)}
    return (
        thing.get("opacity", 100) > 0.1
        and all(abs(thing.get(name, 0)) > 0.1 for name in needs[thing["is"]])
        and (thing["is"] != "text" or "text" in thing)
    )


def usual(name, like):
    return USUAL.get(name, "" if isinstance(like, str) else 0)


def _plain(thing):
    return {name: value for name, value in thing.items() if value != usual(name, value)}


def _ms(ticks):
    return "" if ticks == NEVER else ticks / MS


def _colour(number):
    return f"#{number:06x}"
