import asyncio
import gc
import itertools
import multiprocessing

import pytest
import qasync
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCursor
from shiboken6 import isValid

from studio.from_rounds.create import create_from_rounds
from studio.particles.precompiling import warm_up
from studio.project.storage import load_project
from studio.project.templates import create_project
from tests.ui import workers
from tests.ui.driver import PATIENCE_MS, Driver
from ui.background import conversation, job_worker, problem_watch
from ui.document import Document
from ui.style.theme import apply_theme
from ui.window.main_window import MainWindow

_TESTS_SO_FAR = itertools.count(1)


@pytest.fixture(scope="session")
def themed_app(qapp):
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    apply_theme(qapp)
    return qapp


@pytest.fixture(scope="session")
def qt_loop(themed_app):
    """As "already running", its tasks advance whenever a test lets Qt handle its events."""
    loop = qasync.QEventLoop(themed_app, already_running=True)
    yield loop
    loop.stop()
    loop.close()


@pytest.fixture(scope="session")
def compiled(themed_app):
    """In a fresh clone this takes long, and must not count against the first window's patience."""
    warm_up()


def parentless_objects(owner, seen=None):
    """Their connections would keep each test's window, with its art: 100 MB."""
    seen = set() if seen is None else seen
    for each in vars(owner).values():
        if type(each).__module__.startswith("ui.") and hasattr(each, "__dict__") and id(each) not in seen:
            seen.add(id(each))
            if isinstance(each, QObject) and isValid(each) and QObject.parent(each) is None:
                yield each
            yield from parentless_objects(each, seen)


@pytest.fixture
def open_studio(themed_app, compiled, qt_loop, qtbot, tmp_path, monkeypatch):
    """Opens the real window on a new project of a template, or on the sample if that is None."""
    if next(_TESTS_SO_FAR) % 10 == 0:
        gc.collect()  # Or each window would freeze the garbage that the last one left.
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    for module in (job_worker, conversation):
        monkeypatch.setattr(module, "spawn", workers.spawn)
    monkeypatch.setattr(problem_watch, "_REST_S", 3600)  # Or each slow test would draw every scenario.
    loop = qt_loop
    asyncio.events._set_running_loop(loop)
    errors, windows, others = [], [], set(multiprocessing.active_children())
    loop.set_exception_handler(lambda _, context: errors.append(context))

    def open_window(template="cards", rounds=None, as_launched=False):
        opened = None
        if template or rounds:
            root = tmp_path / f"game-{len(windows) + 1}"
            create_from_rounds(root, rounds) if rounds else create_project(root, template)
            opened = root, load_project(root)
        windows.append(window := MainWindow(Document(opened)))
        window.resize(1366, 740)
        # Some panels hold still under the pointer, wherever an earlier test left it.
        QCursor.setPos(window.screen().geometry().bottomRight())
        if as_launched:
            opening = loop.create_task(window.open())
            qtbot.waitUntil(opening.done, timeout=PATIENCE_MS)
            opening.result()
        else:
            window.show()
            window.furnish()
        driver = Driver(window, qtbot)
        driver.wait_until(window.warming_up.done)
        return driver

    yield open_window
    for window in windows:
        window.bench.close()
        window.hide()
    qtbot.waitUntil(lambda: not asyncio.all_tasks(loop), timeout=20_000)
    qtbot.waitUntil(lambda: set(multiprocessing.active_children()) <= others, timeout=PATIENCE_MS)
    for window in windows:
        for each in (window, *parentless_objects(window)):
            each.deleteLater()
    themed_app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    asyncio.events._set_running_loop(None)
    assert not errors


@pytest.fixture
def studio(open_studio):
    return open_studio()
