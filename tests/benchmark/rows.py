"""The two tables. A part prints each row as soon as it has it."""

TARGETS_HEAD = "| Work | Winstage | Compared with | Ratio | Must | Aim |\n|---|---|---|---|---|---|"
GROWTH_HEAD = "| Work | Small | Large | More work | More time |\n|---|---|---|---|---|"


def duration(seconds):
    return f"{seconds * 1000:.1f} ms" if seconds < 0.2 else f"{seconds:.2f} s"


def _row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def target(work, ours, against="", ratio="", must=None, aim=None):
    """`must` and `aim` are each a wording, and whether it holds."""
    goals = (f"{goal[0]}: {'met' if goal[1] else '**missed**'}" if goal else "" for goal in (must, aim))
    _row(work, ours, against, ratio, *goals)


def faster(work, ours_s, peer, theirs_s, must, aim):
    times = theirs_s / ours_s
    goals = ((f"{goal:g}×", times >= goal) for goal in (must, aim))
    target(work, duration(ours_s), f"{peer}, {duration(theirs_s)}", f"{times:.1f}× as fast", *goals)


def growth(work, seconds_for, small, large):
    """`small` and `large` are each a wording, and the amount of work that `seconds_for` is given."""
    times = [seconds_for(amount) for _, amount in (small, large)]
    cells = (f"{name}: {duration(time)}" for (name, _), time in zip((small, large), times, strict=True))
    _row(work, *cells, f"{large[1] / small[1]:.3g}×", f"{times[1] / times[0]:.1f}×")


def pair(work, *cells):
    """A row of the second table whose two cells do not differ in their amount of work."""
    _row(work, *cells, "", "")
