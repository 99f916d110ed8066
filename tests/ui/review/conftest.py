import pytest


@pytest.fixture(autouse=True)
def own_user_folders(tmp_path, monkeypatch):
    """The reviewer's name is kept for the user, who must not be whoever runs the tests."""
    monkeypatch.setattr("ui.review.reviewer.user_config_path", lambda *_, **__: tmp_path / "config")
