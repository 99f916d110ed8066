import sys
import zipfile
from pathlib import Path

import pytest

from studio.base.discovery import modules_of


def test_modules_are_found_in_the_order_of_their_names_even_in_an_archive(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    with zipfile.ZipFile(tmp_path / "app.zip", "w") as archive:
        for name in ("__init__.py", "b.py", "c/__init__.py", "c/inner.py", "a.py", "notes.txt"):
            archive.writestr(f"zipped/{name}", "")
    monkeypatch.syspath_prepend(tmp_path / "app.zip")
    names = [module.__name__ for module in modules_of("zipped")]
    for name in ("zipped", *names):
        del sys.modules[name]
    assert names == ["zipped.a", "zipped.b", "zipped.c"]
