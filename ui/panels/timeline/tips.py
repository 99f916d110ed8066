"""What the timeline says about the thing under the pointer."""

from html import escape

from studio.base.time import NEVER, Ticks, timecode, to_ms
from studio.project.flow.common import MARKET_WAIT
from studio.timeline.timeline import Timeline
from ui.panels.timeline.bars import Part
from ui.panels.timeline.chart import Hit

RULER_TIP = "Drag to scrub. Ctrl+wheel zooms, and the wheel scrolls."
LOOP_TIP = "Drag this end of the loop."
_MOST_MARKS = 12
_WORDS = {
    "skipped": "cut short",
    "spent": "no particles left",
    "sound": "plays",
    "loop": "loops",
    "clip": "plays",
    "motion": "moves it",
}


def milliseconds(length: Ticks) -> str:
    return f"{to_ms(length):.0f} ms"


def tip_for(hit: Hit, timeline: Timeline) -> str:
    bar, lines = hit.bar, []
    if bar.kind == "completion":
        lines.append(f"{bar.phase} completes at {timecode(bar.start)}")
    else:
        known = timeline.project.vocabulary.phases
        lines += [known[bar.title].about] if not bar.row and bar.title in known else []
        lines += map(_span, bar.parts)
        firsts = dict(reversed(bar.marks))
        lines += [f"◆ {name} at {timecode(firsts[name])}" for name in dict(bar.marks)][:_MOST_MARKS]
    if hit.grip and hit.grip.edge.clip_end:
        lines.append(f"Drag to stretch the clip {bar.clip}, wherever it plays")
    elif hit.grip and hit.grip.edge.row:
        row = next(row for row in timeline.project.timing.cues if row.id == hit.grip.edge.row)
        lines.append(f"Drag to move its {hit.grip.name}: {row.id}, at {row.anchor} {row.offset_ms:+g} ms")
    elif bar.kind == "phase" and bar.title == MARKET_WAIT:
        lines.append("The game waits out its market's least length, which is in Settings.")
    elif bar.kind == "phase":
        lines.append("Drag to change its length." if hit.grip else "Double-click to loop it.")
    lines += ["Double-click to edit it."] if bar.clip else []
    title = bar.phase if bar.kind in ("phase", "skipped") else bar.title
    return f"<p style='white-space:pre'><b>{escape(title)}</b><br>{'<br>'.join(map(escape, lines))}</p>"


def _span(part: Part) -> str:
    length = "with no end yet" if part.end >= NEVER else f"for {milliseconds(part.end - part.start)}"
    return f"{_WORDS.get(part.kind, part.kind).capitalize()}: from {timecode(part.start)}, {length}"
