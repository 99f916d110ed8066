import pytest

from tests.referencing import new_project
from tests.skeleton_making import puppet, with_skeleton, write_skeleton


@pytest.fixture
def rigged(tmp_path, spine, monkeypatch):
    """A project's folder, and the project with the skeleton `puppet`, which has physics."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    root, project = new_project(tmp_path / "game")
    return root, with_skeleton(
        root, project, write_skeleton(tmp_path / "art", "puppet", puppet(physics=True))
    )
