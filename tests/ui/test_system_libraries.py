import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from ui.system_libraries import debian_package, missing_libraries_advice

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks Qt's libraries")

QT = Path(PySide6.__file__).parent / "Qt"
WIDGETS = "lib/libQt6Widgets.so.6"
MULTIMEDIA = "lib/libQt6Multimedia.so.6"
XCB = "plugins/platforms/libqxcb.so"
USED = {"Core", "DBus", "Gui", "Multimedia", "Network", "Widgets", "XcbQpa"}


def check(folder, lacking, **display):
    """Run the check on a Qt whose real files ask for libraries under names that no system has."""
    for file in ("lib/libQt6Gui.so.6", "lib/libQt6XcbQpa.so.6", WIDGETS, MULTIMEDIA, XCB):
        data = (QT / file).read_bytes()
        for library in lacking:
            data = data.replace(f"\0{library}\0".encode(), f"\0{library[:-1]}9\0".encode())
        (folder / "PySide6/Qt" / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / "PySide6/Qt" / file).write_bytes(data)
    for library in (QT / "lib").glob("*.so*"):
        if not (copy := folder / "PySide6/Qt/lib" / library.name).exists():
            copy.symlink_to(library)
    (folder / "PySide6/__init__.py").touch()
    (folder / "ldd").symlink_to(shutil.which("ldd"))
    command = [sys.executable, "-m", "ui.system_libraries"]
    env = {"PYTHONPATH": str(folder), "PATH": str(folder), **display}
    done = subprocess.run(command, env=env, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    return done.returncode, done.stderr


def test_a_machine_that_runs_the_tests_lacks_nothing():
    assert missing_libraries_advice(need_window=False) is None


def test_every_missing_library_is_in_one_command(tmp_path):
    status, said = check(tmp_path, ["libEGL.so.1", "libGL.so.1", "libxcb-cursor.so.0"], DISPLAY=":0")
    assert status == 1
    assert "sudo apt-get install libegl9 libgl9 " in said
    assert "libxcb-cursor9" in said


def test_the_libraries_of_a_window_are_not_needed_without_a_display(tmp_path):
    assert check(tmp_path, ["libxcb-cursor.so.0", "libpulse.so.0"]) == (0, "")


def test_sound_is_only_a_notice(tmp_path):
    status, said = check(tmp_path, ["libpulse.so.0"], DISPLAY=":0", QT_QPA_PLATFORM="offscreen")
    assert status == 0
    assert "silent" in said
    assert "libpulse9" in said


@pytest.mark.skipif(not shutil.which("dpkg"), reason="needs Debian's package database")
def test_package_names_agree_with_debian_for_everything_that_qt_asks_for():
    files = [QT / file for file in (WIDGETS, MULTIMEDIA, XCB)]
    loaded = subprocess.run(["ldd", *files], capture_output=True, text=True).stdout.splitlines()
    system = {line.split()[0] for line in loaded if "=> /" in line and "PySide6" not in line}
    asked = b"".join(file.read_bytes() for file in QT.glob("lib/libQt6*.so.6") if file.stem[6:-3] in USED)
    needed = {name for name in system if f"\0{name}\0".encode() in asked}
    owners = subprocess.run(["dpkg", "-S", *(f"*/{name}" for name in needed)], capture_output=True, text=True)
    packages = {line.rpartition("/")[2]: line.partition(":")[0] for line in owners.stdout.splitlines()}
    # Python could not run without libc6. A package renamed for 64-bit time still answers to its old name.
    expected = {name: owner.removesuffix("t64") for name, owner in packages.items() if owner != "libc6"}
    assert len(expected) > 20
    assert {name: debian_package(name) for name in expected} == expected
