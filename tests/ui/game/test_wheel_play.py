from tests.ui.meters import meters


def test_the_wheel_sample_opens_and_is_played_by_hand(studio):
    studio.window.commands["sample_wheel"].trigger()
    studio.wait_until(lambda: studio.project.settings.template == "wheel")
    assert studio.bench.programme.scenario == "big-win"
    studio.choose("Scenario", "Play by hand")
    studio.keys("D")
    studio.wait_for_phase("slow_down")
    studio.keys("End")
    result = studio.bench.programme.last_played().round
    assert int(result.id) > 100, "it is dealt from the project's rounds, and not from its scenarios"
    assert meters(studio) == (100, result.payout, 100_000 - 100 + result.payout)
    assert not studio.timeline.faults and not studio.timeline.notices
