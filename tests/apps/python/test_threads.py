import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import carom

FOR_EVER = 10**12


@pytest.fixture
def soon():
    """Has a signal run a handler in a moment. It is not SIGINT, which a background job ignores."""
    before = signal.getsignal(signal.SIGALRM)

    def arrange(handler, seconds=0.1):
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, seconds)

    yield arrange
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, before)


def test_ctrl_c_ends_a_long_call_between_two_steps(gas, soon):
    twin = carom.World()
    twin.restore(gas.snapshot())
    soon(signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        gas.step(1 / 128, steps=FOR_EVER)
    twin.step(1 / 128, steps=gas.steps)
    assert gas.state_hash() == twin.state_hash()
    assert gas.statistics.duration == gas.time


def test_a_signal_handler_may_save_the_world(gas, soon):
    def save_and_exit(*_):
        raise SystemExit(gas.snapshot())

    soon(save_and_exit)
    with pytest.raises(SystemExit) as end:
        gas.step(1 / 120, steps=FOR_EVER)
    assert end.value.code == gas.snapshot()


def test_other_threads_run_during_a_step_and_are_refused_the_world(gas, soon):
    obstacles, meter = gas.obstacles, carom.Meter()
    calls = [
        lambda: len(gas),
        lambda: gas.step(1),
        lambda: gas.particles.x,
        lambda: obstacles.add((1, 1, 1, 1)),
        lambda: carom.kinetic_energy(gas),
        lambda: meter.pressure,
    ]
    refusals = []

    def intrude():
        # The first call is repeated until the step has begun.
        for call in calls:
            while True:
                try:
                    call()
                except RuntimeError as error:
                    refusals.append(str(error))
                    break
        signal.raise_signal(signal.SIGALRM)

    soon(signal.default_int_handler, seconds=60)  # The intruder sends it sooner, if it can run.
    intruder = threading.Thread(target=intrude, daemon=True)
    intruder.start()
    with pytest.raises(KeyboardInterrupt):
        gas.step(1 / 120, steps=FOR_EVER, meter=meter)
    intruder.join()
    assert refusals == ["this world is in use by another thread"] * 5 + [
        "this meter is in use by another thread"
    ]
    assert len(obstacles) == 0


def test_a_filter_may_search_but_not_change(gas):
    region = (0, 0, 50, 50)
    found = gas.query(region)
    assert gas.query(region, filter=lambda one: one in gas.query(region)).tolist() == found.tolist()
    with pytest.raises(RuntimeError, match="cannot be changed"):
        gas.query(region, filter=gas.remove)
    with pytest.raises(ZeroDivisionError):
        gas.query(region, filter=lambda _: 1 / 0)
    gas.remove(found)
    assert len(gas) == 1000 - len(found) < 1000


def final_hash(threads):
    world = carom.World(size=(800, 600), threads=threads)
    carom.scatter(world, 5000, radius=(2, 4), speed=150)
    world.step(1 / 120, steps=20)
    return world.state_hash()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_worlds_in_threads_and_forked_processes_give_the_same_bits():
    with ThreadPoolExecutor(3) as threads:
        hashes = list(threads.map(final_hash, [0, 1, 2]))
    with multiprocessing.get_context("fork").Pool(1) as processes:
        hashes.append(processes.apply_async(final_hash, [0]).get(timeout=60))
    assert len(set(hashes)) == 1


@pytest.mark.parametrize(
    "call",
    [
        "world.step(0.01, 10**9)",
        "world.query((0, 0, 99, 99), filter=lambda one: str(one))",
        "world.get(ids[0])",
        "world.get(ids)",
    ],
)
def test_a_program_may_end_while_a_daemon_thread_is_in_a_call(call):
    program = f"""
import threading, time, carom
world = carom.World(size=(99, 99))
ids = carom.scatter(world, 200, radius=1, speed=1)
def work():
    while True:
        {call}
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)
threading.Thread(target=work, daemon=True).start()
time.sleep(0.05)
time.while_exiting = Slow()
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
