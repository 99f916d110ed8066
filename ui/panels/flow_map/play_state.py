"""Playing the state that was clicked."""

import asyncio

from studio.documents.chart.graph import Flowchart
from studio.documents.chart.parts import State
from studio.play.played_scenarios import SLOW_ANSWER, showings
from studio.timeline.phases import Phase
from studio.timeline.timeline import Timeline
from ui.stage.show_effect import play_from
from ui.workbench import Workbench


async def play_state(bench: Workbench, chart: Flowchart, state: State) -> None:
    """In the round that is playing if that has it, and otherwise in the shortest scenario that does."""
    transport = bench.transport

    def within(timeline: Timeline) -> Phase | None:
        states = chart.states_of(timeline.phases)
        return timeline.phases[states.index(state)] if state in states else None

    def here() -> Phase | None:
        return within(transport.timeline)

    if here() is None:
        found = (await asyncio.to_thread(showings, bench.document.project)).get(state.phase, [])
        firsts = [*{each.scenario: each for each in found}.values()]
        showing = min(firsts, key=lambda each: within(each.timeline) is None, default=None)
        if showing and showing.scenario in bench.document.project.scenarios:
            bench.programme.play_scenario(showing.scenario)
            if state.phase == "recovery":
                bench.programme.drop_next()
            elif here() is None and bench.document.project.vocabulary.phases[state.phase].waits:
                bench.programme.set_answer_delay(SLOW_ANSWER)
                bench.notice.emit("The server now answers slowly, to show the wait. The Game menu undoes it.")
    if (phase := here()) is None:
        bench.notice.emit(f"No scenario shows {state.label} at this point of the flow.")
        return
    bench.selection.select(phase=phase.name)
    play_from(transport, [phase.start])
