"""A Big Win is built from nothing, by mouse and keyboard alone, and then played in its round."""

import pytest

from studio.base.time import MS
from studio.project.changes.clip_timing import section_edges
from studio.project.storage import load_project
from tests.ui.panels.clips.hands import ADD, APPLY, Animator


def build(animator, studio):
    studio.choose("Clip", "big_win")
    clip = animator.clip
    count_ms = section_edges(clip)[[each.name for each in clip.sections].index(clip.tiers.section)]
    animator.select(*(name for name, layer in clip.layers.items() if not layer.parent))
    studio.keys("Del")
    assert (animator.clip.layers, animator.clip.tracks) == ({}, {})

    animator.seek(0)
    animator.add("Solid", "Over the whole stage")
    studio.keys("Shift+K")
    animator.set(Alpha=0)
    animator.seek(count_ms)
    animator.set(Alpha=0.7)
    studio.keys("Shift+K")

    animator.add("Picture", "win_rays", name="rays")
    studio.choose("Layer blend", "Add")
    animator.take_from_library("Turn", APPLY)

    animator.take_from_library("Fountain", ADD)

    animator.add("Text", name="title")
    animator.set(Words="{tier}", Size=130)
    animator.drag_stage((700, 375), (700, 275))
    animator.take_from_library("Pop", APPLY)
    animator.take_from_library("Pulse", APPLY)
    animator.pick("Scale options", "Keys from a mark", "tier_up")
    animator.set(**{"Key's_value": 1.4})

    animator.add("Text", name="amount")
    animator.set(Words="{count}", Size=110, Y=70)
    animator.select("title", "amount")
    studio.keys("Ctrl+G")
    animator.take_from_library("Shake", APPLY)
    studio.keys("Ctrl+2")
    animator.set(Scale=0.8)
    studio.keys("Ctrl+1")

    animator.seek(count_ms + 1000)
    animator.take_from_library("Coins to Balance", ADD)
    assert not animator.refusals


def test_it_is_built_plays_in_both_orientations_and_is_right_after_any_skip(open_studio):
    animator = Animator(studio := open_studio("slot"))
    build(animator, studio)
    studio.keys("Ctrl+S")
    studio.wait_until(lambda: not studio.document.modified)
    assert load_project(studio.document.root).clips["big_win"] == animator.clip
    studio.keys("Shift+I")

    def at(time):
        studio.transport.seek(time)
        return {name: animator.node(name) for name in ("dim", "rays", "title", "amount")}

    studio.transport.pause()
    for keys, middle, zoom in (("Ctrl+1", 640, 1), ("Ctrl+2", 360, 0.8)):
        studio.keys(keys)
        count, run = studio.timeline.find_phase("big_win"), animator.editing.run
        frames = [
            at(time) for time in range(count.start + 60 * MS, count.end, (count.end - count.start) // 12)
        ]
        titles = [*dict.fromkeys(each["title"].content.text for each in frames)]
        assert titles[:2] == ["BIG WIN", "SUPER WIN"]
        assert len({each["amount"].content.text for each in frames}) == len(frames)
        assert len({each["title"].scale_x for each in frames}) > len(frames) / 2
        assert frames[0]["title"].scale_x < 0.8 and frames[0]["amount"].x != middle
        assert frames[0]["rays"].angle < frames[1]["rays"].angle
        assert (frames[-1]["rays"].blend, frames[-1]["dim"].alpha) == ("add", 0.7)
        assert (frames[-1]["amount"].x, frames[-1]["amount"].zoom) == (middle, zoom)

        at(count.start + 1500 * MS)
        assert animator.node("fountain").y == studio.timeline.size.height
        at(animator.editing.played.time_of(run.marks["coins_arrive"][0]))
        aim = {each.key: each.value for each in animator.node("coins").content.changes}
        coins, balance = animator.node("coins"), studio.timeline.spots["balance"]
        assert (coins.x + aim["moveToX"], coins.y + aim["moveToY"]) == pytest.approx((balance.x, balance.y))

        whole = at(count.end + 100 * MS)
        assert whole["amount"].content.text == studio.project.settings.currency.show(run.arguments["amount"])
        for share in (0.15, 0.4, 0.95):
            at(skipped := count.start + round(share * (count.end - count.start)))
            studio.click(studio.window.transport_bar.bar.widgetForAction(studio.window.commands["skip"]))
            after = at(skipped + 100 * MS)
            assert [each.content for each in after.values()] == [each.content for each in whole.values()]
            assert (after["amount"].x, after["dim"].alpha) == (middle, 0.7)
            assert 1 <= after["title"].scale_x <= 1.4 * 1.1
            studio.window.commands["clear_skips"].trigger()
