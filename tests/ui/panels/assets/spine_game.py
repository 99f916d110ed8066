"""Sets a slot up with skeletons in the window, as docs/assets.md says."""

from PySide6.QtWidgets import QMessageBox

from tests.skeleton_making import runtime_file
from tests.ui.dropping import drop
from tests.ui.panels.clips.hands import Animator
from ui.panels.assets.skeleton_dialog import SkeletonDialog


def game_folder(folder, version):
    """As pnpm lays one out, in a repository of several games."""
    home = folder / f"apps/lines/node_modules/.pnpm/@esotericsoftware+spine-core@{version}/node_modules"
    (home / "@esotericsoftware").mkdir(parents=True)
    (home / "@esotericsoftware/spine-core").symlink_to(runtime_file(version).parents[2])
    return folder


def show_the_game(studio, folder):
    box = studio.dialog(QMessageBox)
    assert "licence" in box.informativeText()
    studio.click(next(each for each in box.buttons() if each.text().startswith("Show")))
    studio.give_path(folder)


def drop_skeletons(studio, skeletons, game=None):
    drop(studio.window, skeletons)
    if game:
        show_the_game(studio, game)
    return studio.dialog(SkeletonDialog)


def pair(studio, dialog, key, animation, **choices):
    number = [each[:2] for each in dialog.pairings].index((key, animation))
    dialog.rows.scrollToItem(dialog.items[number])
    studio.wait_until(lambda: dialog.rows.itemWidget(dialog.items[number], 2))
    for what, choice in choices.items():
        studio.choose(f"{what.capitalize()} of {key} {animation}", choice)


def accept(studio):
    before = studio.project
    studio.click("Import")
    studio.wait_until(lambda: studio.project is not before)


def big_win(studio, key, seat, *replaced):
    animator = Animator(studio)
    studio.choose("Clip", "big_win")
    animator.select("body")
    animator.add("Skeleton", key)
    animator.select("amount")
    studio.choose("Rides on", f"{seat} (slot)")
    animator.select(*replaced)
    studio.keys("Del")
    return animator


def anticipation(animator, key):
    animator.studio.choose("Clip", "reel_anticipate")
    animator.select("glow")
    animator.studio.keys("Del")
    animator.add("Skeleton", key)
