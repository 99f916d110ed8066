import pytest

from tests.ui.panels.clips.hands import Animator


@pytest.fixture
def animator(studio):
    return Animator(studio)
