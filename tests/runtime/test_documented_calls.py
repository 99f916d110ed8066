"""The flow document's calls, run as they are written, against the studio's timelines."""

import pytest

from studio.base.time import to_ms
from studio.documents.model import Code, Heading
from studio.documents.sections.calls import calls
from studio.play.phase_clips import filling
from studio.play.played_scenarios import showings
from studio.project.edits import edited
from tests.runtime.core import run_in_node
from tests.samples import sample

STEP_MS = 10
RUN = """async ({ code, fast, amount, bet, stepMs }) => {
  const { show, seen, step } = await open({ fast });
  const given = { show, amount, bet, place: [300, 200], symbol: 'H1', size: 150 };
  const AsyncFunction = (async () => {}).constructor;
  let isOver = false;
  const called = AsyncFunction(...Object.keys(given), code)(...Object.values(given));
  called.catch(() => {}).then(() => (isOver = true));
  const settled = () => new Promise(setImmediate);
  for (await settled(); !isOver && seen.ms < 60000; await settled()) step(stepMs);
  if (isOver) await called;
  const ms = seen.ms;
  step(stepMs);
  return { ms, logged: seen.logged, sounds: seen.sounds.map(({ key }) => key) };
}"""
RETIMED = {
    ("timing", "phases", "big_win", "durations", "tier_ms"): 730,
    ("timing", "phases", "bonus_intro", "durations", "show_ms"): 3100,
}


def code_by_phases(project):
    found, heading = {}, ""
    for item in calls(project):
        if isinstance(item, Heading):
            heading = item.text
        elif isinstance(item, Code):
            found[tuple(heading.split(", "))] = item.text
    return found


@pytest.mark.parametrize("fast", [False, True])
@pytest.mark.parametrize(("template", "changes"), [("cards", {}), ("slot", {}), ("slot", RETIMED)])
def test_every_call_runs_and_a_popup_lasts_and_sounds_as_in_the_studio(template, changes, fast, tmp_path):
    project = edited(sample(template), changes)
    code, shown = code_by_phases(project), showings(project, fast)
    firsts = [shown[phases[0]][0] for phases in code]
    inputs = []
    for text, showing in zip(code.values(), firsts, strict=True):
        clip = filling(showing)
        amounts = {"amount": 0, "bet": 100} | {
            **showing.phase.amounts,
            **(clip.run.arguments if clip else {}),
        }
        inputs.append({"code": text, "fast": fast, "stepMs": STEP_MS} | amounts)
    popups = 0
    for phases, showing, ran in zip(code, firsts, run_in_node(tmp_path, project, RUN, inputs), strict=True):
        assert not ran["logged"], phases
        if clip := filling(showing):
            popups += 1
            assert ran["ms"] == pytest.approx(to_ms(clip.end - clip.start), abs=STEP_MS), phases
            heard = {each.key for each in showing.timeline.sounds if clip.start < each.start < clip.end}
            assert heard <= set(ran["sounds"]), phases
    assert popups >= 3


def test_every_anchor_with_a_row_is_signalled_and_the_reels_states_are_found():
    project = sample("slot")
    code = code_by_phases(project)
    for root in project.timing.roots().values():
        for text in (text for phases, text in code.items() if root.phase in phases):
            assert f"show.signal('{root[0]}.{root[1]}'" in text
    assert "show.symbol(symbol, 'land'" in code["reel_stop",]
    assert "show.symbol(symbol, 'win'" in code["line_win",]
    assert "'background'" not in code["line_win",]
