from studio.base.bulk import on_every_core
from studio.skeletons.sandbox import Sandbox


def test_work_is_shared_among_cores_while_a_runtime_that_nobody_holds_is_running():
    Sandbox("var spine = {}").call("version")
    assert list(on_every_core(abs, range(-100, 0))) == list(range(100, 0, -1))
