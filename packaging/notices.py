"""The third-party notices of the self-contained app, from the installed packages' own licence files."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PREFACE = """\
Third-party notices

This app contains the software below, each part under its own licence.

PyAV's wheels contain FFmpeg with x264 and x265, which are under the GNU General Public License (GPL).
Whoever passes this app on must meet the GPL's terms, which include offering the source.
    Licence: https://www.gnu.org/licenses/gpl-3.0.txt
    Source, and the list of FFmpeg's other libraries: https://github.com/PyAV-Org/pyav-ffmpeg

Qt, PySide6 and Shiboken are used under the GNU Lesser General Public License (LGPL), version 3, as is
the FFmpeg that comes with Qt, under version 2.1 or later. They are separate files that you may replace.
    Licence: https://www.gnu.org/licenses/lgpl-3.0.txt
    Source: https://download.qt.io/official_releases/
    The software inside Qt: https://doc.qt.io/qt-6/licenses-used-in-qt.html

QtAwesome's icon fonts have licences of their own, listed at https://github.com/spyder-ide/qtawesome
"""
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)(?!.*\.pyc?$)", re.IGNORECASE)
# The wheels of PyAV and Qt come without these texts. Debian and its kin keep them here.
_GNU_TEXTS = [Path("/usr/share/common-licenses") / name for name in ("GPL-3", "LGPL-3", "LGPL-2.1")]


def notices(requirements: Iterable[str], system_libraries: Iterable[Path] = ()) -> str:
    python = [Path(folder) / "LICENSE.txt" for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)]
    sections = [
        _section(f"Python {sys.version.split()[0]}", "PSF-2.0", python),
        *map(_package_section, _installed_for(requirements)),
        *_debian_sections(system_libraries),
        *(
            _section(text.name, "see above for what it covers", [text])
            for text in _GNU_TEXTS
            if text.exists()
        ),
    ]
    return "\n".join([PREFACE, *sections])


def _installed_for(requirements: Iterable[str]) -> list[Distribution]:
    """Directly or not, on this system, without extras."""
    found: dict[str, Distribution] = {}
    waiting = list(requirements)
    while waiting:
        need = Requirement(waiting.pop())
        key = canonicalize_name(need.name)
        if key not in found and (need.marker is None or need.marker.evaluate({"extra": ""})):
            found[key] = distribution(need.name)
            waiting += found[key].requires or ()
    return [found[key] for key in sorted(found)]


def _package_section(package: Distribution) -> str:
    fields = package.metadata.json
    classified = [each.split(" :: ")[-1] for each in fields.get("classifier", ()) if "License ::" in each]
    stated = fields.get("license_expression") or ", ".join(classified) or fields.get("license", "as below")
    files = [Path(str(file.locate())) for file in package.files or () if _LICENCE_FILE.match(file.name)]
    return _section(f"{package.name} {package.version}", str(stated).partition("\n")[0], files)


def _debian_sections(libraries: Iterable[Path]) -> Iterator[str]:
    names = [f"*/{library.name}" for library in libraries]
    if names and shutil.which("dpkg-query"):
        owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
        for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
            yield _section(package, "as below", [Path("/usr/share/doc", package, "copyright")])


def _section(title: str, licence: str, files: list[Path]) -> str:
    texts = dict.fromkeys(file.read_text("utf-8", "replace").strip() for file in files if file.is_file())
    return "\n\n".join([f"{'=' * 79}\n{title}\nLicence: {licence}", *texts]) + "\n"
