from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def own_user_folders(tmp_path, monkeypatch):
    """The reviewer's name is kept for the user, who must not be whoever runs the tests."""
    monkeypatch.setattr(
        "ui.review.reviewer.USER_FOLDERS", SimpleNamespace(user_config_path=tmp_path / "config")
    )
