"""Outside recipes that sit close to each threshold. `WINSTAGE_FLASH_RECIPES=all` runs every one."""

import json
import os
import random

import numpy as np
import pytest

from tests.samples import winstage
from tests.studio.flashes.patterns import judge, luminance, write
from tests.studio.flashes.recipes import layers_of, pictures_of, recipes

UNDER_THE_AREA = {
    "wcagc_30fps_area01/f011f014",
    "wcagc_30fps_area02/f012fr014",
    "wcagc_30fps_area03/f011f005",
    "wcagc_30fps_area03/f012fr013",
}
"""Listed as failing, though their patterns have fewer pixels than a quarter of 341×256."""
TOO_FAINT = "broadcast_30fps_inf02/f003tf01_f005ico01"
"""Listed as failing, though on its ground it changes by half of what counts."""


def chosen():
    every = [each for each in recipes() if each.name not in {*UNDER_THE_AREA, TOO_FAINT}]
    if os.environ.get("WINSTAGE_FLASH_RECIPES") == "all":
        return every
    random.Random(17).shuffle(every)
    return list({(each.path.parent, each.fails): each for each in every}.values())


def test_the_recipes_get_their_verdicts():
    wrong = []
    for recipe in chosen():
        kinds = {each.kind for each in judge(pictures_of(recipe), 30, recipe.standard)}
        if kinds and not judge(pictures_of(recipe), 30, recipe.standard, rough=True):
            wrong.append((recipe.name, recipe.standard, "passes a rough look"))
        if bool(kinds) != recipe.fails or kinds != (recipe.kinds or kinds):
            wrong.append((recipe.name, recipe.standard, kinds))
    assert not wrong


def test_four_recipes_are_smaller_than_the_area_that_they_are_meant_to_exceed():
    small = {
        recipe.name
        for recipe in recipes()
        if recipe.fails and recipe.path.parent.name.startswith("wcagc")
        if sum(mask.sum() for mask, _ in layers_of(recipe)) <= 341 * 256 / 4
    }
    assert small == UNDER_THE_AREA


def test_one_recipe_is_fainter_than_a_flash():
    recipe = next(each for each in recipes() if each.name == TOO_FAINT)
    darkest, lightest = np.unique([each[::4, ::4, :3] for each in pictures_of(recipe)])
    assert recipe.fails and luminance(lightest) - luminance(darkest) < 0.06


@pytest.mark.parametrize("name", ["wcagc_30fps_area03/f008f024", "broadcast_30fps_01/a004f026"])
def test_a_lossless_file_gets_its_verdict_from_the_command(name, tmp_path):
    recipe = next(each for each in recipes() if each.name == name)
    video = write(tmp_path / "recipe.avi", pictures_of(recipe), 30)
    done = winstage("flashes", video, "--standard", recipe.standard, "--json", status=int(recipe.fails))
    assert json.loads(done.stdout)["verdict"] == ("fail" if recipe.fails else "pass")
