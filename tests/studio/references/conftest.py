from types import SimpleNamespace

import pytest

from tests.referencing import new_project


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "studio.references.answer_cache.USER_FOLDERS", SimpleNamespace(user_cache_path=tmp_path / "cache")
    )


@pytest.fixture
def cards(tmp_path):
    return new_project(tmp_path / "game")
