"""For each phase, the code with which a game has the pack's runtime play it.

It is read off the scenarios' timelines and the cue rows, so it knows nothing of any one flow.
"""

from collections.abc import Iterator, Mapping, Sequence

from studio.base.time import MS, Ticks, from_ms
from studio.documents.model import Code, Heading, Item, Paragraph
from studio.exchange.js_text import comment, literal, property_name, quoted
from studio.play.phase_clips import entering, filling
from studio.play.played_scenarios import Showing, showings
from studio.project.branches import active_phases
from studio.project.clips.stretches import elastic
from studio.project.clips.timing import END, START
from studio.project.cue_terms import returns_allowed
from studio.project.flow.common import FOCUS_LAYER
from studio.project.project import Project
from studio.project.symbols import STATES, VALUE_STATES
from studio.timeline.clips.drawing import Drawing
from studio.timeline.clips.phased import PhasedClip
from studio.timeline.clips.run import EACH_TIER, FIRST_TIER, Run

_LEAD = (
    "The game keeps its own reels or cards, and its own flow. In each phase it makes these calls to the show "
    "that the hand-off pack's runtime gives it. It supplies amount and bet in minor units, each place, and a "
    "cell's symbol and size. Other values are those of the shortest scenario that has the phase. For the "
    "player's skip, it calls show.skip()."
)
_OF_A_SLOT = " A symbol with no other state to play is given 'idle'."
_OF_THE_ROUND = ("amount", "bet")


def calls(project: Project) -> Iterator[Item]:
    yield Paragraph(_LEAD + (_OF_A_SLOT if project.reels else ""))
    shown, names, told = showings(project), active_phases(project), set[str]()
    for name in names:
        if name in told:
            continue
        if name in shown:
            phases = _sharing_a_clip(shown[name][0])
            lines = list(_lines(project, phases))
        else:
            phases, lines = [], list(_signals(project, name))
        told |= set(together := [each.phase.name for each in phases] or [name])
        yield Heading(", ".join(dict.fromkeys(together)))
        if not phases:
            yield Paragraph("No scenario plays this phase, so its clips are not known.")
        if lines:
            yield Code("\n".join(lines))
        elif phases:
            yield Paragraph("No call: all of it is the game's own.")


def _sharing_a_clip(showing: Showing) -> list[Showing]:
    """One phase, or all that its clip fills."""
    if not (clip := filling(showing)):
        return [showing]
    every = (showing._replace(phase=phase) for phase in showing.timeline.phases)
    return [each for each in every if filling(each) is clip]


def _lines(project: Project, phases: Sequence[Showing]) -> Iterator[str]:
    first, last = phases[0], phases[-1]
    name, clip = first.phase.name, filling(first)
    same = (each for each in showings(project, fast=True).get(name, ()) if each.scenario == first.scenario)
    fast = next(same, first)
    yield from _signal(project, name, START)
    is_hurried = fast.phase.end - fast.phase.start != first.phase.end - first.phase.start
    hurried = {each.run.name: each.run.length for each in (entering(fast) if is_hurried else ())}
    for drawing in entering(first):
        yield from _drawn(project, drawing, name, hurried)
    if not clip:
        yield from _signals(project, name, but=START)
        return
    waits = project.timing.of(last.phase.name).dismiss == "press"
    lengths = _lengths(clip.run, (filling(fast) or clip).run)
    if waits:
        sections = clip.run.clip.sections
        held = clip.own_time(last.phase.start)
        later = sum(start < held for start in clip.run.sections.values())
        standing = range(min(later, len(sections) - 1), len(sections))
        lengths[sections[elastic(clip.run.clip, standing)].name] = "Infinity"
    if ahead := clip.start - first.phase.start:
        yield comment(f"After {_ms(ahead)} ms:")
    yield f"const run = {_play(clip.run, {'lengths': _object(lengths)} if lengths else {})}"
    yield from _on_marks(project, clip, phases)
    if waits:
        yield "// At the player's press:\nrun.release();"
    yield "await run.done;"
    yield from _signal(project, last.phase.name, END)


def _drawn(project: Project, drawing: Drawing, phase: str, hurried: Mapping[str, Ticks]) -> Iterator[str]:
    """The call for a clip that comes on in the phase without filling it. `hurried` is for Fast Play."""
    run = drawing.run
    own = sum(from_ms(each.ms) for each in run.clip.sections)
    options = {"place": "place"} if run.at.layer else {}
    stays = run.length == own and (drawing.is_still or any(each.fill == "loop" for each in run.clip.sections))
    lengths = run.length, hurried.get(run.name, run.length)
    if lengths not in ((own, own), (own, own // 2 if run.clip.fast else own)):
        options["ms"], stays = _either(*lengths), False
    symbols = project.symbols if project.reels else None
    states = [state for state in STATES if symbols and run.name in symbols.clips_for(state, project.clips)]
    if not states:
        call = _play(run, options | ({"ms": "Infinity"} if stays else {}))
        yield f"{call} // Until the game stops it." if stays else call
    elif states[0] not in ("idle", *VALUE_STATES):
        # States that share a clip look alike on the stage. The phase's name is the best hint.
        state, *others = sorted(states, key=lambda state: state not in phase)
        yield comment(f"For a symbol: {STATES[state].about}")
        call = (
            f"show.symbol(symbol, {quoted(state)}, {_object({'place': 'place', 'size': 'size'} | options)});"
        )
        yield f"{call} // The clip is also that of {', '.join(others)}." if others else call


def _play(run: Run, options: Mapping[str, str]) -> str:
    values = {
        name: name
        if name in _OF_THE_ROUND and run.clip.parameters[name].type == "money"
        else literal([round(each) for each in value] if isinstance(value, tuple) else value)
        for name, value in run.arguments.items()
    }
    given = [values, options] if options else [values] if values else []
    return f"show.play({', '.join([quoted(run.name), *map(_object, given)])});"


def _lengths(run: Run, fast: Run) -> dict[str, str]:
    """Those that the timing table gives it, where they are not what the clip has of its own."""
    clip = run.clip
    own = {each.name: each.ms for each in clip.sections}
    if tiers := clip.tiers:
        del own[tiers.section]
        own |= {FIRST_TIER: tiers.first_ms, EACH_TIER: tiers.each_ms}
    lengths = {}
    for key, ms in own.items():
        usual = from_ms(ms), from_ms(ms) // (2 if clip.fast else 1)
        if (given := (run.lengths.get(key, usual[0]), fast.lengths.get(key, usual[1]))) != usual:
            lengths[key] = _either(*given)
    return lengths


def _on_marks(project: Project, clip: PhasedClip, phases: Sequence[Showing]) -> Iterator[str]:
    """The phases' anchors come with the clip's marks."""
    marks = clip.run.marks
    for _, _, phase in phases:
        moments = {name: each[0].time for name, each in phase.marks.items() if each} | {END: phase.end}
        for anchor in _anchors(project, phase.name):
            if (anchor, phase) in ((START, phases[0].phase), (END, phases[-1].phase)):
                continue
            mark, is_edge = anchor, anchor in (START, END)
            if is_edge or (anchor not in marks and anchor in moments):
                own = clip.own_time(moments[anchor])
                mark = min(
                    marks, key=lambda name: min((abs(each - own) for each in marks[name]), default=1e99)
                )
            elif anchor not in marks and not clip.run.clip.tiers:
                continue
            for signal in _signal(project, phase.name, anchor):
                listener = "() =>" if is_edge else "({ skipped }) => skipped ||"
                yield f"run.on({quoted(mark)}, {listener} {signal.removesuffix(';')});"


def _anchors(project: Project, phase: str) -> list[str]:
    """Those that rows hang on, with the phase's start first and its end last."""
    found = dict.fromkeys(root[1] for root in project.timing.roots().values() if root.phase == phase)
    return sorted(found, key=lambda anchor: (anchor == END) - (anchor == START))


def _signals(project: Project, phase: str, but: str = "") -> Iterator[str]:
    for anchor in _anchors(project, phase):
        when = {START: "", END: "As the phase ends"}.get(anchor, f"Whenever {anchor} comes")
        yield from _signal(project, phase, anchor, when) if anchor != but else ()


def _signal(project: Project, phase: str, mark: str, when: str = "") -> Iterator[str]:
    """Nothing, unless a row hangs on the anchor."""
    roots = project.timing.roots()
    rows = [row for row in project.timing.cues if roots[row.id][:2] == (phase, mark)]
    if not rows:
        return
    options: dict[str, str] = {}
    of_phase = [row for row in project.timing.cues if roots[row.id].phase == phase]
    if any(row.clip or row.when.tiers for row in of_phase):
        options |= {name: name for name in _OF_THE_ROUND}
    allowed = (returns_allowed(roots[row.id].conditions, project.settings.subdues_losses) for row in of_phase)
    if any(len(each) == 1 for each in allowed):
        options["atOrBelowStake"] = "atOrBelowStake"
    if any(row.layer and FOCUS_LAYER in project.layout.lineage(row.layer) for row in rows):
        options["place"] = "place"
    if (early := -min(roots[row.id].offset_ms for row in rows)) > 0 and when:
        options["inMs"], when = literal(early), f"{when}, but {early:g} ms ahead"
    yield from [comment(f"{when}:")] if when else ()
    yield f"show.signal({', '.join([quoted(f'{phase}.{mark}'), *([_object(options)] if options else [])])});"


def _ms(ticks: Ticks) -> str:
    return literal(round(ticks / MS, 3))


def _either(normal: Ticks, fast: Ticks) -> str:
    return _ms(normal) if normal == fast else f"show.fast ? {_ms(fast)} : {_ms(normal)}"


def _object(code: Mapping[str, str]) -> str:
    entries = (name if name == value else f"{property_name(name)}: {value}" for name, value in code.items())
    return f"{{ {', '.join(entries)} }}" if code else "{}"
