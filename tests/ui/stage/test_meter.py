import re


def test_frame_time_and_particle_count_show_on_request(studio):
    meter = studio.window.stage.meter
    studio.pause_at("win", 510)
    assert not meter.isVisible()
    studio.keys("F3")
    studio.wait_until(meter.text)
    # Three coins every 25 ms, for 30 frames.
    mean_ms, count = re.match(r"([\d.]+) ms a frame.* (\d+) particles", meter.text()).groups()
    assert meter.isVisible() and float(mean_ms) > 0 and int(count) in (57, 60)
    studio.pause_at("flop")
    studio.wait_until(lambda: " 0 particles" in meter.text())
    studio.keys("F3")
    assert not meter.isVisible()
