# The self-contained app. From the top of a clone: `python3 packaging/run.py app`.
import re
import shutil
import sys
from importlib.metadata import requires, version
from pathlib import Path

from font_roboto import font_directory
from noto_cjk_sans_otc import FONT_PATH
from PIL import Image
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs

HERE = Path(SPECPATH)
ROOT = HERE.parent
sys.path.insert(0, SPECPATH)

from notices import notices

# Commands and panels are imported by name, so every file is listed. The art's sources are not needed.
files = [
    file.relative_to(ROOT)
    for package in ("studio", "ui", "assets", "presets")
    for file in sorted((ROOT / package).rglob("*"))
    if file.is_file() and not file.is_relative_to(ROOT / "assets/sources")
]
files = [file for file in files if not any(part.startswith((".", "__pycache__")) for part in file.parts)]
modules = [".".join(file.with_suffix("").parts) for file in files if file.suffix == ".py"]

analysis = Analysis(
    [str(HERE / "app.py")],
    pathex=[str(ROOT)],
    # QtAwesome is there for its icon font.
    hiddenimports=["qtawesome", *(module.removesuffix(".__init__") for module in modules)],
    # V8 is opened by its file's name, so PyInstaller would not find it.
    binaries=collect_dynamic_libs("py_mini_racer"),
    datas=[
        *((str(ROOT / file), str(file.parent)) for file in files if file.suffix != ".py"),
        *collect_data_files("py_mini_racer", includes=["*.dat"]),
    ],
    # Libraries would bring these along. QtPy would add a part of Qt that is under the GPL alone.
    excludes=["hypothesis", "mypy", "pytest", "scipy", "setuptools", "tkinter", "pyqtgraph.opengl", "qtpy"],
    # numba files its cache under a kernel's source file, so those must be real files.
    module_collection_mode=dict.fromkeys(
        ("studio.capture.yuv", "studio.flashes", "studio.particles.engine", "studio.particles.raster"), "py"
    ),
)
fonts = Tree(font_directory, "font_roboto/files")
fonts += [(f"noto_cjk_sans_otc/{FONT_PATH.name}", str(FONT_PATH), "DATA")]

# Plug-ins bring these large parts of Qt, which Winstage never calls.
unused = re.compile(r"(PySide6|libQt|Qt).*(gtk3|pdf|virtualkeyboard|qml|quick|translations)", re.IGNORECASE)
for table in (analysis.binaries, analysis.datas):
    table[:] = [row for row in table if not unused.match(row[0])]
if sys.platform == "linux":
    # The desktop's own libraries suit its drivers and fonts. These are the ones that it may lack.
    lacking = ("ffi", "xcb-cursor", "xcb-icccm", "xcb-image", "xcb-keysyms", "xcb-render-util", "xcb-util")
    analysis.exclude_system_libraries([f"lib{name}.so*" for name in lacking])
system_libraries = [Path(row[1]) for row in analysis.binaries if row[1].startswith(("/lib", "/usr/lib"))]

made = Path(workpath)
(made / "THIRD-PARTY-NOTICES.txt").write_text(notices(requires("winstage"), system_libraries), "utf-8")
for suffix in ("ico", "icns", "png"):
    Image.open(ROOT / "assets/icon.png").save(made / f"winstage.{suffix}")
icon = {"win32": str(made / "winstage.ico"), "darwin": str(made / "winstage.icns")}.get(sys.platform)

# A Windows program either has a console or has none, so there is one of each.
consoles = {"winstage": sys.platform != "darwin"}
if sys.platform == "win32":
    consoles["Winstage Studio"] = False
code = PYZ(analysis.pure)
# The app ignores PYTHONUTF8, and under LANG=C could not otherwise open a file with an accent in its name.
options = [("X utf8", None, "OPTION")]
programs = [
    EXE(code, analysis.scripts, options, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in consoles.items()
]
notice = [("THIRD-PARTY-NOTICES.txt", str(made / "THIRD-PARTY-NOTICES.txt"), "DATA")]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, fonts, notice, name="Winstage", upx=False)

beside = [made / "THIRD-PARTY-NOTICES.txt"]
if sys.platform == "linux":
    beside += [made / "winstage.png", HERE / "winstage.desktop"]
for file in beside:
    shutil.copy(file, folder.name)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Winstage.app",
        icon=icon,
        bundle_identifier="studio.winstage",
        version=version("winstage"),
        info_plist={"NSHighResolutionCapable": True},
    )
