from importlib.resources import files

import numpy as np
from PIL import Image

from assets.sources.samples import build_thumbnails
from studio.project.settings import TEMPLATES


def test_the_welcome_s_thumbnails_show_the_samples_as_they_are(tmp_path):
    build_thumbnails(tmp_path)
    for name in (f"{template}.png" for template in TEMPLATES):
        built, kept = (
            np.asarray(Image.open(folder / name), int) for folder in (tmp_path, files("assets") / "samples")
        )
        assert abs(built - kept).mean() < 2
