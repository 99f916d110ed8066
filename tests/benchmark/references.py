"""The commands that read every reference."""

from functools import partial
from time import perf_counter

from studio.project.edits import edited
from studio.project.storage import save_project
from studio.references.record import Recipe
from studio.references.replay import Replay
from studio.references.review import approve
from studio.references.stale_reasons import changes
from studio.references.staleness import Judge
from tests.benchmark.machine import winstage
from tests.benchmark.rows import duration, growth, pair, target
from tests.referencing import captured, new_project, recipe_of, recorded
from tests.samples import take_of

PHASES = ("hole", "flop", "turn", "river", "win")
COUNTS = (20, 200)


def make_project(root, count):
    """Approved references, each on its own seed. To save time, they share one short video."""
    _, project = new_project(root)
    recipes = (recipe_of(project, PHASES[n % 5], last_ms=500, play={"seed": n}) for n in range(count))
    first = captured(root, project, next(recipes))
    video = (root / first.versions[0].file).read_bytes()
    ids = {first.id, *(recorded(root, project, recipe, video).id for recipe in recipes)}
    assert len(ids) == count
    for ref_id in ids:
        approve(root, ref_id, "Benchmark")


def seconds(folder, command, output, count):
    written = ("-o", folder / f"{count}-{output}") if output else ()
    # `check` gives 1 for what it finds.
    return winstage(*command.split(), folder / str(count), *written, statuses=(0, 1)).seconds


def retime_a_long_reference(root):
    _, project = new_project(root, "slot")
    recipe = Recipe(replay=Replay.of(project, take_of(project, "combined"), "combined"))
    version = approve(root, recorded(root, project, recipe).id, "Benchmark").approved
    current = winstage("export", root, "-o", root.with_name("current")).seconds
    quicker = {
        ("timing", "phases", name, "durations", key): ms * 0.9
        for name, phase in project.timing.phases.items()
        for key, ms in phase.durations.items()
    }
    save_project(retimed := edited(project, quicker), root, project)
    stale = winstage("export", root, "-o", root.with_name("stale")).seconds
    pair("`export` with a 67 s reference", f"current: {duration(current)}", f"all retimed: {duration(stale)}")
    judge, start = Judge(root, retimed), perf_counter()
    assert judge.is_stale(version)
    checked = perf_counter()
    assert changes(judge, version)
    check, both = checked - start, perf_counter() - start
    target(
        "Checking a 67 s reference and naming its changes, all retimed",
        duration(both),
        f"checking it, {duration(check)}",
        f"{both / check:.1f}× the time",
        ("2×", both <= 2 * check),
    )


def measure(folder):
    retime_a_long_reference(folder / "long")
    for count in COUNTS:
        make_project(folder / str(count), count)
    sizes = [(f"{count} references", count) for count in COUNTS]
    for command, output in (("ref list", ""), ("check", ""), ("doc", "flow.html"), ("export", "pack")):
        growth(f"`{command}`", partial(seconds, folder, command, output), *sizes)
