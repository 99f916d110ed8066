"""What a game's calls do, whatever draws the show."""

import pytest

from studio.project.edits import edited
from tests.clip_making import BOX, keys, with_clip
from tests.runtime.core import run_in_node, show_of
from tests.samples import sample

WIN = "{ amount: 5500, bet: 100 }"
LOOP = {
    "sections": [
        {"name": "enter", "ms": 100},
        {"name": "hold", "ms": 200, "fill": "loop"},
        {"name": "leave", "ms": 100},
    ],
    "marks": {"beat": 150},
    "layers": {"box": BOX | {"portrait": {"y": 70}}},
    "tracks": {"box.angle": keys((0, 0), (400, 400))},
}
SHAKE = {
    "layers": {"it": {"drives": "symbols"}},
    "tracks": {"it.x": keys((0, 0), (1000, 100)), "it.scale": keys((0, 1), (1000, 3))},
}


@pytest.fixture
def game(tmp_path):
    """Runs the body of an async function, with a show of the slot template open."""

    def run(body, clip=LOOP, options="{}", **shows):
        shows = {"show.json": show_of(with_clip(clip, "slot"))} | {
            f"{key}.json": each for key, each in shows.items()
        }
        script = f"async () => {{ const {{ show, seen, step }} = await open({options}); {body} }}"
        return run_in_node(tmp_path, shows, script)[0]

    return run


def test_marks_come_once_and_in_order_across_a_long_frame_or_a_skip(game):
    whole, skipped = game(f"""
      const heard = async (drive) => {{
        const marks = [];
        const run = show.play('big_win', {WIN}).on('*', (event) => marks.push([event.mark, event.skipped]));
        drive(run);
        step(1e5);
        return [marks.filter(([mark]) => !mark.startsWith('winnings_')), await run.done];
      }};
      const skipping = (run) => (step(4000), run.skip(), run.skip(), show.skip());
      return [await heard(() => {{}}), await heard(skipping)];""")
    tiers = ["reached_big", "reached_super", "tier_up", "reached_mega", "tier_up", "counted"]
    order = ["start", "dim", "count", *tiers, "hold", "leave", "end"]
    assert whole == [[[mark, False] for mark in order], "ended"]
    assert [mark for mark, _ in skipped[0]] == order
    assert [was for _, was in skipped[0][:8]] == [False] * 4 + [True] * 4
    assert skipped[1] == "skipped"


def test_a_listener_may_throw_leave_or_play_and_what_it_plays_starts_at_the_mark(game):
    angle, calls, logged = game("""
      const calls = [];
      const gone = () => calls.push('gone');
      const run = show.play('fx');
      run.on('beat', () => { run.off('beat', gone); throw new Error('mine'); }).on('beat', gone);
      run.on('beat', () => (calls.push('last'), run.stop(), show.play('fx'))).on('end', gone);
      return [step(390).map((node) => node.angle), calls, seen.logged];""")
    assert (angle, calls, logged) == ([240], ["last"], ["Error: mine"])


def test_a_loop_goes_on_beyond_what_was_foreseen_until_it_is_released(game):
    assert game("""
      let beats = 0;
      const run = show.play('fx', {}, { loop: true }).on('beat', () => beats++);
      const [isEndless, [before]] = [run.ms === Infinity, step(100 + 2500 * 200 + 20)];
      run.release();
      const [after] = step(30);
      step(70);
      return [isEndless, beats, before.angle, after.angle, await run.done, step(0)];
    """) == [True, 2500, 120, 330, "ended", []]


def test_lengths(game):
    script = """const ways = [{}, { lengths: { enter: 900 } }, { ms: 1000 }, { ms: 50 }];
      return ways.map((how) => show.play('fx', {}, how).ms);"""
    assert game(script) == [400, 1200, 1000, 50]


def test_turning_the_device_and_reloading_keep_the_time_and_repeat_no_mark(game):
    edit = LOOP | {"marks": {"beat": 290}, "tracks": {"box.angle": keys((0, 0), (400, 800))}}
    assert game(
        """
      const marks = [];
      const run = show.play('fx').on('*', ({ mark }) => marks.push(mark));
      const look = (ms) => step(ms).map(({ x, y, angle }) => [x, y, angle]);
      const views = [look(160)];
      show.orientation = 'portrait';
      views.push(look(40));
      const near = (file) => new URL(file, seen.base);
      const failure = await thrown(() => show.reload(near('none.json')));
      await show.reload(near('edited.json'));
      views.push(look(150));
      await show.reload(near('without.json'));
      return [views, marks, /none.json/.test(failure), await run.done];""",
        edited=show_of(with_clip(edit, "slot")),
        without=show_of(sample("slot")),
    ) == [
        [[[640, 360, 160]], [[360, 710, 200]], [[360, 710, 700]]],
        ["start", "enter", "hold", "beat", "leave"],
        True,
        "stopped",
    ]


@pytest.mark.parametrize("ending", ["run.stop()", "show.destroy()"])
def test_stopping_leaves_nothing_behind_even_with_no_further_update(game, ending):
    done, nodes, stops = game(f"""
      const run = show.play('big_win', {WIN});
      step(1000);
      {ending};
      return [await run.done, seen.nodes, seen.sounds.map((each) => each.stops)];""")
    assert (done, nodes, stops) == ("stopped", [], [[[1000, 0]]] * 2)


def test_mute_and_no_effects(game):
    def seen(switch):
        return game(f"""
          show.play('big_win', {WIN});
          step(1000);
          {switch};
          const particles = step(6000).some((node) => node.content.kind === 'particles');
          return [particles, seen.sounds.map((each) => each.stops)];""")

    assert seen("") == [True, [[], [], []]]
    assert seen("show.muted = true") == [True, [[[1000, 0]]] * 2]
    assert seen("show.effects = false") == [False, [[[1000, 0]]] * 2]


@pytest.mark.parametrize("scale", ["scaleX: 2, scaleY: 2, scale: 2", "scale: { x: 2, y: 2 }"])
def test_the_games_own_object_is_driven_and_put_back(game, scale):
    assert game(
        f"""
      const reels = {{ x: 510, y: 300, angle: 0, alpha: 1, {scale} }};
      show.objects = {{ symbols: reels }};
      const look = (ms) => (step(ms), [reels.x, reels.y, reels.scaleX ?? reels.scale.x]);
      show.play('fx');
      const views = [look(500), look(900)];
      show.rest();
      views.push(look(0));
      show.play('fx');
      step(250);
      reels.y = 310;
      views.push(look(250));
      show.destroy();
      return [...views, look(0)];""",
        SHAKE,
        "{ places: { symbols: { x: 500, y: 300 } } }",
    ) == [[570, 300, 4], [630, 300, 6], [510, 300, 2], [570, 320, 4], [510, 310, 2]]


def test_a_function_among_the_games_objects_is_told_each_pose_and_then_rest(game):
    assert game(
        """
      const told = [];
      show.objects = { symbols: ({ x, scale }) => told.push([x, scale]) };
      const run = show.play('fx');
      step(250, 250);
      run.stop();
      step(16, 16);
      return told;""",
        SHAKE,
    ) == [[25, 1.5], [50, 2], [0, 1]]


def test_the_games_own_places_can_change_and_a_run_can_be_carried(game):
    assert game(
        """
      const look = () => step(10).map(({ x, y }) => [x, y]);
      const run = show.play('fx', {}, { place: 'balance', loop: true });
      const views = [look()];
      show.places = { balance: [30, 40] };
      views.push(look());
      await thrown(() => (show.places = { moon: [0, 0] }));
      views.push(look());
      run.move({ x: 7, y: 8 });
      return [...views, look()];""",
        options="{ places: { balance: { x: 10, y: 20 } } }",
    ) == [[[10, 20]], [[30, 40]], [[30, 40]], [[7, 8]]]


def test_fast_play_hurries_what_starts_from_then_on(game):
    script = """const before = show.play('fx');
      show.fast = true;
      return [before.ms, show.play('fx').ms];"""
    assert game(script, LOOP | {"fast": True}) == [400, 200]


def test_a_file_that_never_comes_is_given_up_and_a_destroyed_show_settles_everything(game):
    stalled, outcomes, late = game("""
      const runs = [show.play('fx', {}, { loop: true }), show.symbol('H1', 'idle')];
      const [{ fetch }, { timeout }] = [globalThis, AbortSignal];
      const patience = new AbortController();
      AbortSignal.timeout = () => patience.signal;
      globalThis.fetch = (_, { signal }) =>
        new Promise((_, reject) => {
          signal.onabort = () => reject(signal.reason);
          patience.abort('timed out');
        });
      const stalled = await thrown(() => show.reload());
      [globalThis.fetch, AbortSignal.timeout] = [fetch, timeout];
      const reloading = show.reload().then(() => 'settled');
      show.destroy();
      const outcomes = await Promise.all([reloading, ...runs.map((run) => run.done)]);
      return [stalled, outcomes, await thrown(() => show.play('fx'))];""")
    assert "show.json: timed out" in stalled
    assert outcomes == ["settled", "stopped", "stopped"]
    assert "destroyed" in late


def test_errors_name_their_cause_and_the_show_goes_on(game):
    project = sample("slot")
    row = {
        "id": "sum",
        "anchor": "line_win.start",
        "action": "play_clip",
        "target": "balance",
        "clip": "big_win",
    }
    causes = {
        "show.play('bigwin')": 'no clip "bigwin"',
        "show.play('constructor')": 'no clip "constructor"',
        "show.play('big_win', { amount: 1 })": 'needs the parameter "bet"',
        "show.play('big_win', { amount: 1.5, bet: 1 })": '"amount" of the clip "big_win" should be',
        "show.play('fx', {}, { place: 'moon' })": 'no stage layer "moon"',
        "show.play('fx', {}, { place: { x: 1 } })": "is no place",
        "show.play('fx', {}, { lengths: { middle: 1 } })": 'no section "middle"',
        "show.play('fx').on('baet', () => {})": 'no mark "baet"',
        "show.symbol('H1', 'dance')": 'no state "dance"',
        "show.signal('reel_stop.land')": 'no anchor "reel_stop.land"',
        "show.orientation = 'round'": 'no orientation "round"',
        "show.update(NaN)": "not NaN",
        "open({}, 'none.json')": "none.json: Error: HTTP 404",
        "open({}, 'newer.json')": "newer.json is from a newer version",
        "open({}, 'package.json')": "package.json is not a show",
        "open({}, 'cued.json').then(({ show }) => show.signal('line_win.start'))": "needs amount",
    }
    calls = ", ".join(f"await thrown(() => {call})" for call in causes)
    messages, angles = game(
        f"const messages = [{calls}]; return [messages, step(50).map((node) => node.angle)];",
        newer=show_of(project) | {"format": 2},
        cued=show_of(edited(project, {("timing", "cues"): [row]})),
    )
    for cause, message in zip(causes.values(), messages, strict=True):
        assert cause in message
    assert angles == [50]


def test_what_is_not_approved_is_never_missed_in_silence(game):
    project, lacking = sample("slot"), ("tier_up", "logo")
    logged, sounds, message = game(
        f"""
      const cut = await open({{}}, 'cut.json');
      cut.show.play('big_win', {WIN});
      cut.show.play('big_win', {WIN}).stop();
      cut.step(1e5);
      const message = await thrown(() => cut.show.play('splash'));
      return [cut.seen.logged, cut.seen.sounds.map(({{ key }}) => key), message];""",
        cut=show_of(project, lacking, unseen={"splash"}),
    )
    assert logged == ['Winstage: the clip "big_win" plays without what is not approved: sound tier_up']
    assert sounds == ["big_win", "ramp_loop", "ramp_loop_end"]
    assert '"splash" is not in this pack' in message
    assert "picture logo" in message
