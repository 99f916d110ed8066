"""Sets Winstage up in .venv, if that is needed, and runs it.

    python3 packaging/run.py [ARGUMENTS]         open the studio: `winstage ARGUMENTS`
    python3 packaging/run.py test [ARGUMENTS]    run the tests: `pytest ARGUMENTS`, such as --quick
    python3 packaging/run.py setup               only install, with the tools for development
    python3 packaging/run.py app                 build the self-contained app in dist/, and try it

Uses the standard library alone, and syntax old enough to tell an old Python that it is too old.
"""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
ICLOUD_FOLDERS = ("Documents", "Desktop", "Library/Mobile Documents")


def environment_folder() -> Path:
    """iCloud marks a dot-folder's files as hidden, and Python skips the `.pth` that finds the clone."""
    if sys.platform == "darwin":
        home = Path.home().resolve()
        if any(home / folder in ROOT.parents for folder in ICLOUD_FOLDERS):
            name = hashlib.sha256(bytes(ROOT)).hexdigest()[:12]
            return home / "Library/Application Support/Winstage/environments" / name
    return ROOT / ".venv"


VENV = environment_folder()
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "winstage-installed.txt"
EXTRAS = {"test": "dev", "setup": "dev", "app": "app"}


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        needed, found = dotted(OLDEST_PYTHON), dotted(sys.version_info[:2])
        sys.exit(f"Winstage needs Python {needed} or later, and this is {found}. Run this with a newer one.")
    if cause := lacking_wheel():
        sys.exit(cause)
    command = arguments[0] if arguments else ""
    install(EXTRAS.get(command, ""))
    if command == "setup":
        return 0
    if command == "test":
        return run_tests(arguments[1:])
    if command == "app":
        return build_app()
    # Of the commands, only `winstage` itself knows which need Qt.
    if not arguments and not qt_loads():
        return 1
    return run([str(PROGRAMS / "winstage"), *arguments])


def lacking_wheel() -> str:
    """Why pip would start to compile something here, or find nothing. Not for a working installation."""
    if STAMP.exists():
        return ""
    machine, too_new = platform.machine(), sys.version_info >= (3, 14)
    older = "Winstage needs Python 3.11 to 3.13, since {} has no later build. Run this with one of those."
    if sys.platform == "darwin":
        release = platform.mac_ver()[0]
        if machine == "arm64" and release and int(release.partition(".")[0]) < 14:
            return f"On Apple silicon Winstage needs macOS 14 or later, for PyAV, and this is {release}."
        if machine == "x86_64" and too_new:
            return "On an Intel Mac " + older.format("numba")
    elif sys.platform == "linux" and machine == "aarch64" and too_new:
        library, release = platform.libc_ver()
        if library == "glibc" and tuple(map(int, release.split(".")[:2])) < (2, 39):
            return "On Arm with glibc under 2.39 " + older.format("PySide6")
    return ""


def install(extra: str) -> None:
    # The folder counts too, because an environment does not survive being moved.
    plain = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    wanted = {plain, extra} - {""}
    installed = set(STAMP.read_text().split()) if PYTHON.exists() and STAMP.exists() else set()
    if wanted <= installed:
        return
    # One whose first installation failed may have been made by an unfit Python.
    if not installed or run([str(PYTHON), "-c", "import pip"], quiet=True):
        make_environment()
    print(f"Installing Winstage in {VENV}. The first time, this takes a few minutes.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if run([*pip, "--editable", f".[{extra}]" if extra else "."], folder=ROOT):
        sys.exit("Winstage could not be installed; pip gives the cause above. Run this again to retry.")
    compile_kernels()
    STAMP.write_text(" ".join(wanted | installed if plain in installed else wanted))


def compile_kernels() -> None:
    """Or the first window would have no coins while it did this. If it fails, that window tries again."""
    run([str(PYTHON), "-m", "studio.particles.precompiling"], folder=ROOT)


def make_environment() -> None:
    if not (find_spec("venv") and find_spec("ensurepip")):
        sys.exit(
            "This Python lacks its venv or ensurepip module. On Debian or Ubuntu, install them with:\n\n"
            f"    sudo apt-get install python{dotted(sys.version_info[:2])}-venv\n"
        )
    if run([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(f"{VENV} could not be made; the cause is above.")


def run_tests(arguments: "list[str]") -> int:
    pytest = [str(PYTHON), "-m", "pytest", *arguments]
    if not os.environ.get("DISPLAY") and shutil.which("xvfb-run") and shutil.which("xauth"):
        if qt_loads("--window"):
            return run(["xvfb-run", "-a", "-s", "-screen 0 2560x1440x24", *pytest], folder=ROOT)
        print("Until then, the tests run off screen.", file=sys.stderr)
    if not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    return run(pytest, folder=ROOT) if qt_loads() else 1


def build_app() -> int:
    built = "dist/Winstage.app/Contents/MacOS" if sys.platform == "darwin" else "dist/Winstage"
    build = [str(PYTHON), "-m", "PyInstaller", "--noconfirm", "packaging/winstage.spec"]
    trial = [str(PYTHON), "packaging/try_installed.py", f"{built}/winstage"]
    return run(build, folder=ROOT) or run(trial, folder=ROOT)


def qt_loads(*options: str) -> bool:
    """If not, the user has been told what to install."""
    return run([str(PYTHON), "-m", "ui.system_libraries", *options], folder=ROOT) == 0


def run(command: "list[str]", folder: "Path | None" = None, quiet: bool = False) -> int:
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL if quiet else None) as child:
        # Ctrl+C reaches the child too, which must have time to clear up after itself.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        status = child.wait()
    signal.signal(signal.SIGINT, before)
    return status


def dotted(version: "tuple[int, int]") -> str:
    return f"{version[0]}.{version[1]}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
