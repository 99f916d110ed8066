import os
from pathlib import Path

import pytest
from hypothesis import settings

if not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

_MODELS = ("audio", "base", "flow", "particles", "play", "timeline")
_QUICK = [
    Path(__file__).parent / each
    for each in (*(f"studio/{each}" for each in _MODELS), "look", "test_manual.py", "ui/game")
]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the way from a round to a frame")


def pytest_ignore_collect(collection_path, config):
    related = (
        collection_path.is_relative_to(each) or each.is_relative_to(collection_path) for each in _QUICK
    )
    return True if config.getoption("--quick") and not any(related) else None


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """No window that a test starts may read or change the user's layout and recent projects."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        yield


@pytest.fixture
def no_spine(tmp_path, monkeypatch):
    """A user who has named no Spine runtime."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


@pytest.fixture
def spine(no_spine, tmp_path):
    """One who has named them all."""
    from tests.skeleton_making import adopt_runtimes

    adopt_runtimes()
