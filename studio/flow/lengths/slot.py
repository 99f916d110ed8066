"""The slot's phases that last longer than their `show_ms`."""

from collections.abc import Iterator
from functools import partial

from studio.base.time import Ticks, from_ms
from studio.flow.lengths.length import Case, Length
from studio.project.clips.stretches import Stretch, leaving, sections_of
from studio.project.win_tiers import BigWin
from studio.timeline.director import Director


def leave_length(show: Director, name: str, stretch: Stretch = "whole") -> Ticks:
    """Of what a popup's clip plays once it is dismissed."""
    clip = show.project.clips[name]
    return from_ms(sum(clip.sections[number].ms for number in leaving(clip, sections_of(clip, stretch))))


def slot_lengths(show: Director, tiers: BigWin) -> dict[str, Length]:
    def ms(phase: str, *names: str) -> int:
        return sum(show.duration(f"{name}_ms", phase) for name in names)

    def popup(phase: str, *cases: Case, moving: tuple[str, ...] = ()) -> Length:
        standing, spec = ms(phase, "show"), show.project.vocabulary.phases[phase]
        leave = leave_length(show, spec.clips[0], "after_count" if moving else spec.stretch)
        return Length(cases or (Case(standing),), min(leave, standing), moving)

    def outro(phase: str) -> Length:
        won = Case(ms(phase, "count", "show"), "if the feature pays")
        return popup(phase, won, Case(ms(phase, "show"), "if it pays nothing"), moving=("counted",))

    def by_reel(first: int, further: int, reel: str) -> tuple[Case, ...]:
        return Case(first, "for one reel"), Case(further, f"for each further {reel}", added=True)

    total, one_pass = partial(ms, "total_win"), ms("spin_start", "pass")
    return {
        "spin_start": Length(by_reel(ms("spin_start", "wind_up"), ms("spin_start", "stagger"), "reel")),
        "spin_loop": Length((Case(ms("spin_loop", "least")),)),
        "reel_stop": Length(
            by_reel(one_pass + ms("reel_stop", "bounce"), ms("reel_stop", "gap"), "reel that stops in order"),
            moving_marks=("bonus_land",),
        ),
        "anticipation": Length(
            (Case(ms("anticipation", "reel", "bounce")),),
            sure_marks={"reel_land": ms("anticipation", "reel")},
        ),
        "line_win": Length(
            (
                Case(ms("line_win", "all"), "for all the wins together"),
                Case(
                    ms("line_win", "each"),
                    "for each win, if there are several and any is a line or ways win",
                    True,
                ),
            )
        ),
        "big_win": Length(tuple(_big_win(show, tiers))),
        "total_win": Length(
            (
                Case(total("count", "show"), "with its count-up"),
                Case(total("show"), "after a big win"),
                Case(total("count", "free_spin_show"), "in free spins"),
                Case(total("free_spin_show"), "after a big win in free spins"),
            )
        ),
        "retrigger": popup("retrigger", Case(ms("retrigger", "symbols", "show"))),
        "modifier": Length(
            (
                Case(ms("modifier", "show"), "when a multiplier changes"),
                Case(2 * ms("modifier", "show"), "when the board's multipliers are applied"),
            )
        ),
        "respin": Length(
            by_reel(ms("respin", "spin", "bounce"), ms("respin", "gap"), "reel with a free cell")
        ),
        "hold_count": Length((Case(ms("hold_count", "each"), "for each prize but a jackpot", added=True),)),
        **{phase: outro(phase) for phase in ("bonus_outro", "hold_outro")},
        **{phase: popup(phase) for phase in ("big_win_hold", "bonus_intro", "hold_intro", "jackpot")},
    }


def _big_win(show: Director, tiers: BigWin) -> Iterator[Case]:
    base, tier = (show.duration(name, "big_win") for name in ("base_ms", "tier_ms"))
    if (count := show.project.clips["big_win"].tiers) is None or not tiers.tiers:
        yield Case(base)
        return
    landing = from_ms(count.landing_ms)
    for passed, each in enumerate(tiers.tiers.values()):
        multiple = f"{each.bets:.10g}×" + " the bet" * (not passed)
        if tier > landing:
            yield Case(base + passed * tier + landing, f"at exactly {multiple}")
        yield Case(base + (passed + 1) * tier, f"{'above' if tier > landing else 'from'} {multiple}")
