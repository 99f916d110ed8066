"""The commands that read every reference."""

from functools import partial

from studio.references.review import approve
from tests.benchmark.machine import winstage
from tests.benchmark.rows import growth
from tests.referencing import captured, new_project, recipe_of, recorded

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


def measure(folder):
    for count in COUNTS:
        make_project(folder / str(count), count)
    sizes = [(f"{count} references", count) for count in COUNTS]
    for command, output in (("ref list", ""), ("check", ""), ("doc", "flow.html"), ("export", "pack")):
        growth(f"`{command}`", partial(seconds, folder, command, output), *sizes)
