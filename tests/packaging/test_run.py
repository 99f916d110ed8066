"""The set-up script, with real venv and pip, on a tiny project that needs nothing downloaded."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "packaging/run.py"

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    name = "winstage-1-py3-none-any.whl"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.writestr("studio.py", "import sys\\ndef main(): print('ran', sys.argv[1:]); return 7")
        wheel.writestr("pytest.py", "import sys; print('tested', sys.argv[1:])")
        for file, text in {
            "METADATA": "Metadata-Version: 2.1\\nName: winstage\\nVersion: 1\\nProvides-Extra: dev\\n",
            "WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n",
            "entry_points.txt": "[console_scripts]\\nwinstage = studio:main\\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"winstage-1.dist-info/{file}", text)
    return name
"""


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my checkout é"
    for folder in ("packaging", "ui"):
        (root / folder).mkdir(parents=True)
    shutil.copy(SCRIPT, root / "packaging")
    shutil.copy(SCRIPT.parents[1] / "ui/system_libraries.py", root / "ui")
    (root / "pyproject.toml").write_text(PYPROJECT)
    (root / "backend.py").write_text(BACKEND)
    return root


def run(checkout, *arguments, before="pass"):
    start = f"import runpy, sys; {before}; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    command = [sys.executable, "-c", start, checkout / "packaging/run.py", *arguments]
    return subprocess.run(command, cwd=checkout.parent, capture_output=True, text=True)


def test_it_installs_only_when_something_changed_and_passes_arguments_and_status_on(checkout):
    first = run(checkout, "trace", "my game")
    assert (first.stdout.strip(), first.returncode) == ("ran ['trace', 'my game']", 7)
    assert "Installing" in first.stderr
    assert "Installing" not in run(checkout).stderr

    tests = run(checkout, "test", "-x")
    assert (tests.stdout.strip(), tests.returncode) == ("tested ['-x']", 0)
    assert "Installing" in tests.stderr
    assert "Installing" not in run(checkout).stderr

    (checkout / "pyproject.toml").write_text("not TOML")
    for _ in range(2):
        broken = run(checkout)
        assert (broken.stdout, broken.returncode) == ("", 1)
        assert "could not be installed" in broken.stderr


@pytest.mark.parametrize(
    ("before", "advice"),
    [
        ("sys.version_info = (3, 9, 2)", "needs Python 3.11 or later, and this is 3.9"),
        ("sys.modules['ensurepip'] = None", f"apt-get install python3.{sys.version_info.minor}-venv"),
    ],
)
def test_an_unfit_python_is_explained_before_anything_is_made(checkout, before, advice):
    done = run(checkout, before=before)
    assert done.returncode == 1
    assert advice in done.stderr
    assert not (checkout / ".venv").exists()


def pretending(system, machine, release="", python=(3, 13, 0)):
    return (
        f"import platform, subprocess; sys.platform = {system!r}; sys.version_info = {python}; "
        f"platform.machine = lambda: {machine!r}; platform.mac_ver = lambda: ({release!r},); "
        f"platform.libc_ver = lambda: ('glibc', {release!r})"
    )


@pytest.mark.parametrize(
    ("machine", "advice"),
    [
        (("darwin", "arm64", "13.6.1"), "needs macOS 14 or later"),
        (("darwin", "x86_64", "15.1", (3, 14, 0)), "Intel Mac Winstage needs Python 3.11 to 3.13"),
        (("linux", "aarch64", "2.36", (3, 14, 0)), "2.39 Winstage needs Python 3.11 to 3.13"),
    ],
)
def test_a_machine_with_no_wheels_is_told_before_anything_is_made(checkout, machine, advice):
    done = run(checkout, before=pretending(*machine))
    assert (done.returncode, advice in done.stderr) == (1, True), done.stderr
    assert not (checkout / ".venv").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="The home folder is found differently there.")
def test_a_clone_in_icloud_gets_its_environment_outside(checkout, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "Documents").mkdir()
    clone = checkout.rename(tmp_path / "Documents/clone")
    done = run(clone, "trace", before=pretending("darwin", "arm64", "14.0"))
    assert done.stdout.strip() == "ran ['trace']", done.stderr
    assert not (clone / ".venv").exists()
    assert list(tmp_path.glob("Library/Application Support/Winstage/environments/*/bin/winstage"))
