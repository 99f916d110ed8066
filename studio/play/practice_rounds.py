"""A file of rounds to try the browser and the audit on, for someone who has none at hand."""

from pathlib import Path
from zlib import crc32

from studio.base.errors import InputError
from studio.base.files import naming, write_text
from studio.base.user_folders import USER_FOLDERS
from studio.play.dealers import Dealer
from studio.play.own_rounds import find_pool
from studio.project.project import Project

_SPINS, _DEALS = 200, 20
"""A deal takes long, since its odds are worked out."""


def practice_rounds(root: Path, project: Project) -> Path:
    """The project's own file. Failing that, its scenarios' rounds and any that the sample's maths makes."""
    if pool := find_pool(root, lambda: project.settings):
        return pool.path
    dealer, stake = Dealer(lambda: project), project.settings.currency.unit
    rounds = [each.round.model_copy(update={"id": name}) for name, each in project.scenarios.items()]
    if dealer.invents:
        count = _DEALS if project.settings.bets_in_stages else _SPINS
        rounds += [dealer.deal(str(number), stake) for number in range(1, count + 1)]
    if not rounds:
        raise InputError("The project has no rounds of its own yet. Open a file of your game's rounds.")
    lines = "".join(f"{each.model_dump_json()}\n" for each in rounds)
    # Named by its content, since another window may be reading one.
    folder = USER_FOLDERS.user_cache_path / "practice" / f"{crc32(lines.encode()):08x}"
    with naming(folder, "created"):
        folder.mkdir(parents=True, exist_ok=True)
    write_text(path := folder / "practice-rounds.jsonl", lines)
    return path
