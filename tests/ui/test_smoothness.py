import gc
import threading

from PySide6.QtCore import QObject


class Knot(QObject):
    """Garbage that only a collection frees."""

    def __init__(self, freed_on):
        super().__init__()
        self.itself, self.freed_on = self, freed_on

    def __del__(self):
        self.freed_on.add(threading.current_thread())


def test_garbage_is_freed_on_the_windows_thread_however_much_another_allocates(studio):
    freed_on, kept = set(), []
    for _ in range(10):
        Knot(freed_on)
    busy = threading.Thread(target=lambda: kept.extend([] for _ in range(20 * gc.get_threshold()[0])))
    busy.start()
    busy.join()
    studio.wait_until(lambda: freed_on)
    assert freed_on == {threading.main_thread()}


def test_python_collects_by_itself_again_once_the_window_has_closed(studio):
    studio.bench.close()
    assert gc.isenabled()
