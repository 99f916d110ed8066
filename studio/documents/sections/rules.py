"""The rules of the flow: anticipation, results, modules, and skip and recovery."""

from collections.abc import Iterator, Mapping, Sequence

from studio.base.time import to_ms
from studio.blocks.block import Block
from studio.blocks.field_words import ms_text
from studio.documents.chart.lanes import play_button
from studio.documents.chart.parts import Branch, Call, Lane, Loop, Part, State, every_part
from studio.documents.model import Fields, Heading, Item, Paragraph, Steps, Table
from studio.play.lengths.phase_length import phase_lengths
from studio.project import symbols
from studio.project.branches import modules_on, phases_doing, reachable_steps
from studio.project.cue_words import spaced
from studio.project.flow.parts.reels import ANTICIPATE, REACT
from studio.project.flow.steps import CallStep, PhaseStep
from studio.project.project import Project

NOT_APPLICABLE = "Not applicable"


def anticipation(project: Project, blocks: Mapping[str, Block]) -> Iterator[Item]:
    if not project.reels:
        yield Paragraph(f"{NOT_APPLICABLE}: this game has no reels.")
        return
    if not (phases := phases_doing(project, ANTICIPATE)):
        yield Paragraph(f"{NOT_APPLICABLE}: this game's reels never anticipate.")
        return
    rule = project.reels.anticipation
    hinted, symbol = rule.source == "server_hint", rule.symbol or "BONUS"
    starts = (
        ["A reel anticipates if the server's answer marks it so, even once the trigger is complete."]
        if hinted
        else [
            f"The reels stop from the left, and the server's {symbol} symbols on them are counted.",
            f"While the count is exactly {rule.required - 1}, each eligible reel that still turns "
            "anticipates in its turn. Other reels stop as usual.",
        ]
    )
    ends = [
        f"With {rule.required} or more on the board, the win resolve plays; with fewer, the miss resolve. "
        "The spin's result follows.",
        "The result is known before the first reel stops. Anticipation alters neither it nor its odds.",
    ]
    yield Steps([*starts, *ends], numbered=True)

    def resolve(state: symbols.State) -> str:
        clips = ", ".join(project.symbols.clips_for(state, project.clips))
        own = [blocks[name] for name in phases_doing(project, REACT, state=state) if name in blocks]
        return f"{clips}; audio: {own[0]['audio'].text}" if own else "none"

    again = rule.required_in_free_spins
    eligible = f"reels {', '.join(map(str, rule.eligible_reels))}" if rule.eligible_reels else "any reel"
    length = phase_lengths(project)[phases[0]]
    landing = length.fixed_time("reel_land")
    wait = "; ".join(length.lines()) if landing is None else f"{ms_text(to_ms(landing))} until it lands"
    yield Fields(
        [
            ("Trigger symbol", rule.symbol or "BONUS: whichever symbol the round marks as its scatter"),
            ("Required count", f"{rule.required} (in free spins: {again or 'no anticipation'})"),
            (
                "Eligible reel/cell rule",
                "those that the server marks" if hinted else f"any cell of {eligible}",
            ),
            (
                "Anticipation starts after",
                "the reel before the first that is marked"
                if hinted
                else f"{rule.required - 1} are showing, and never before reel {rule.starts_after_reel} stops",
            ),
            ("Duration per reel", wait),
            ("Win resolve animation/audio", resolve("hit")),
            ("Miss resolve animation/audio", resolve("miss")),
        ]
    )


def result_branching(project: Project, lanes: Sequence[Lane]) -> Iterator[Item]:
    yield Paragraph("The server's answer picks the branch. Every amount on show is read from it.")
    if rows := [*dict.fromkeys(row for lane in lanes for row in _branches(lane))]:
        yield Table(("In", "If", "What is presented"), rows)
    big_win = project.settings.big_win
    played = (getattr(step, "clip", "") for _, step in reachable_steps(project))
    if big_win.plays and any(project.clips[name].tiers for name in played if name in project.clips):
        yield Paragraph(
            "A win is judged against these tiers. A tier changes how the win is shown, not its amount."
        )
        tiers = [
            (spaced(name).capitalize(), tier.title, f"{tier.bets:g}× the bet")
            for name, tier in big_win.tiers.items()
        ]
        yield Table(("Tier", "Title", "From"), tiers)
    switches = [each for file in project.outline.active.values() for each in file.switches.values()]
    if switches:
        values = (
            spaced(each.value) if isinstance(each.value, str) else "on" if each.value else "off"
            for each in switches
        )
        rows = [(each.title, value, each.about) for each, value in zip(switches, values, strict=True)]
        yield Table(("Switch", "Set to", "Meaning"), rows)


def _branches(lane: Lane) -> Iterator[tuple[str, str, str]]:
    """Of each choice between two or more ways. What is merely optional is on the chart."""
    for part in every_part(lane.parts):
        if isinstance(part, Branch) and len(arms := [each for each in part.arms if each]) > 1:
            yield from ((lane.title, str(label), _presented(rest) or "nothing") for label, *rest in arms)


def _presented(parts: Sequence[Part]) -> str:
    def said(part: Part) -> str:
        match part:
            case State():
                return part.phase
            case Call():
                return part.title
            case Loop():
                return f"({_presented(part.body)}, for {part.again})"
            case Branch():
                return f"({' or '.join(_presented(arm) or 'nothing' for arm in part.arms)})"
        return ""

    return " → ".join(filter(None, map(said, parts)))


def modules(project: Project) -> Iterator[Item]:
    if not (titles := modules_on(project)):
        yield Paragraph(f"{NOT_APPLICABLE}: this game uses no feature module.")
        return
    outline, steps = project.outline, reachable_steps(project)
    phases = {name: dict[str, None]() for name in titles}
    handovers: dict[str, dict[str, None]] = {}
    for path, step in steps:
        own = str(path[1]) if path[0] == "modules" else ""
        if isinstance(step, PhaseStep) and own:
            phases[own][step.phase] = None
        for called, _ in outline.called_by(step) if isinstance(step, CallStep) else ():
            if called[0] == "modules" and called[-1] in project.flow.routines:
                handovers.setdefault(str(called[-1]), {})[titles[str(called[1])]] = None
    yield Paragraph(
        "The flow hands over to its modules at these points. Each finishes before the next begins."
    )
    rows = [
        (name, " → ".join(order), project.flow.routines[name].about.removeprefix("For modules: "))
        for name, order in handovers.items()
    ]
    for event, found in outline.events.items():
        if order := [titles[str(path[1])] for path, _ in found if path[0] == "modules"]:
            rows.append((f"the event {event}", " → ".join(order), found[0][1].about))
    yield Table(("At", "Handover order", "Meaning"), rows)
    for name, title in titles.items():
        yield Heading(title)
        if about := outline.modules[name].about:
            yield Paragraph(about)
        if phases[name]:
            specs = project.vocabulary.phases
            yield Steps(
                [f"{each}: {specs[each].about}".removesuffix(": ") for each in phases[name]], numbered=True
            )


def skip_and_recovery(project: Project) -> Iterator[Item]:
    button = play_button(project)
    yield Steps(
        [
            "A skip ends the phase at once, in the final state that its animation block gives, as soon as "
            "that block allows. An amount that was counting up shows the server's figure.",
            "A skip that comes before the server's answer is kept until there is a result to present.",
            "On a skip, each cue of the phase is cut, rings out or plays at once, as the timing tables say.",
            "A lost connection or a closed scene leaves no popup, tween, timer or listener behind.",
            "On reconnecting, the game reads the server's receipt and makes no new wager. A result that had "
            "not been shown is presented; one that was being shown is finalised, and play goes on.",
            "Every answer carries the token of its request. One with an older token is ignored.",
            f"{button} cannot be pressed while an answer is awaited or presented, or during a recovery.",
        ]
    )
    if project.settings.bars_slam_stop:
        yield Paragraph("The market bars some of these skips: see Market rules.")
