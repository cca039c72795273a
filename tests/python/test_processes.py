"""Forks, signals and other libraries' float modes."""

import os
import platform

import pytest

from tests.python.fresh import run_fresh

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and signals")


def test_a_fork_while_another_thread_is_in_a_batch():
    code = """
        import os, threading, warnings
        import numpy as np
        import swept
        warnings.simplefilter("ignore", DeprecationWarning)
        world, done = swept.World([(0, 0, 1, 1)]), threading.Event()
        starts = np.zeros((1_000_000, 2))

        def read():
            while not done.is_set():
                world.raycast_batch(starts, (5, 5), threads=1)

        def is_busy():
            try:
                world.remove([])
            except RuntimeError:
                return True
            return False

        threading.Thread(target=read).start()
        while not is_busy():
            done.wait(1e-3)
        if os.fork() == 0:
            busy = is_busy()
            world.raycast_batch(starts[:3], (5, 5))
            os._exit(busy or is_busy())
        done.set()
        print(os.wait()[1])
    """
    assert run_fresh(code, OPENBLAS_NUM_THREADS="1") == "0"


@pytest.mark.skipif(
    (platform.machine(), platform.libc_ver()[0]) != ("x86_64", "glibc"),
    reason="sets the mode through the layout of glibc's fenv_t",
)
def test_flushing_subnormals_changes_no_result_and_stays_on():
    code = """
        import ctypes, pickle
        import numpy as np
        import swept
        libm, tiny, twice = ctypes.CDLL("libm.so.6"), 5e-324, 1e-323
        rising = np.tile((0.0, -1.0), (2000, 1))

        def results():
            line = swept.Ground([(-9, 0), (9, 0)])
            first = swept.ground_step((0, -1), (0, 2), line)
            second = swept.ground_step(first.position, (0, 2), line)
            steps = swept.ground_step_batch(rising, (0, 2), line, threads=2)
            steps = swept.ground_step_batch(steps.position, (0, 2), line, threads=2)
            world = swept.World([(tiny, 0, twice, 1)], [(0, -tiny, 1, -twice)], up=(0, 1))
            world.translate(0, (tiny, 0))
            world = pickle.loads(pickle.dumps(world.copy()))
            found = world.query((0, 0, 1, 1)), world.raycast((0.5, -1), (0.5, 0)), world.bounds
            return second, steps.position, world.shape(0), found

        wanted = pickle.dumps(results())
        mode = (ctypes.c_uint32 * 8)()
        libm.fegetenv(mode)
        mode[7] |= 0x8040  # Flush to zero, and denormals are zero.
        libm.fesetenv(mode)
        found = results()
        print(pickle.dumps(found) == wanted, found[0].hit, tiny + tiny == 0)
    """
    assert run_fresh(code) == "True True True"


# The signal repeats until it finds the world locked, which means that the call is under way. So
# the outcome does not depend on how long the call takes to read its arguments.
INTERRUPTED = """
    import signal
    import numpy as np
    import swept
    corners = np.random.default_rng(1).uniform(0, 1000, (1_000_000, 2))
    boxes = np.hstack([corners, corners + 1e-3])

    def change(*_):
        world.remove([])

    def ctrl_c(*_):
        try:
            change()
        except RuntimeError:
            raise KeyboardInterrupt from None

    def interrupt(call, handler):
        signal.signal(signal.SIGVTALRM, handler)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.03, 0.005)
        try:
            call()
        except (KeyboardInterrupt, RuntimeError) as error:
            return type(error).__name__
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
"""


def test_ctrl_c_stops_a_big_build_and_leaves_the_world_as_it_was():
    code = """
    world = swept.World([(0, 0, 1, 1)])
    build = lambda: world.add_boxes(boxes)
    print(interrupt(build, ctrl_c), len(world), world.add_box((0, 0, 1, 1)))
    print(interrupt(build, change), len(world))
    world._validate()
    """
    assert run_fresh(INTERRUPTED + code).split() == [
        *("KeyboardInterrupt", "1", "1"),
        *("RuntimeError", "2"),
    ]


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_query_batch_within_a_block(threads):
    """Each thread has one block of rows. The handler raises only while the batch is running."""
    code = f"""
    world = swept.World(boxes[:40_000])
    everything = np.tile(world.bounds, (256 * {threads}, 1))
    call = lambda: world.query_batch(everything, threads={threads})
    import tracemalloc
    tracemalloc.start()
    print(interrupt(call, change))
    print(tracemalloc.get_traced_memory()[1] < 256 * 40_000 * 32)
    """
    assert run_fresh(INTERRUPTED + code).split() == ["RuntimeError", "True"]
