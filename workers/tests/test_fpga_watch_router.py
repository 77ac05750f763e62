"""A router is stopped when its queue has levelled off, and only then."""

import sys

from hypothesis import assume, given
from hypothesis import strategies as st

from hashfront_workers.flows.fpga import watch_router

CONNECTIONS = st.integers(5_000, 100_000)


def progress(routed, waiting):
    return f"Info: {routed:10} | {routed:8} {0:10} | {700:4} {300:5} | {waiting:9}|  1.16  7.10|"


def stopped_at(queue, impatient=False):
    """How many connections had been routed, given the queue's length after each thousand."""
    headway = watch_router.Headway(impatient=impatient)
    for thousands, waiting in enumerate(queue, 1):
        if headway.is_hopeless(progress(1000 * thousands, waiting)):
            return 1000 * thousands
    return None


# Skein-512 with eight rounds unrolled gains 80 in a thousand at first, and routes.
@given(CONNECTIONS, st.integers(30, 1000), st.booleans())
def test_a_queue_that_shrinks_steadily_is_left_to_finish(connections, gain_per_thousand, impatient):
    assume(connections / gain_per_thousand < 900)
    assert stopped_at(range(connections, 0, -gain_per_thousand), impatient) is None


def test_a_queue_that_would_take_over_a_million_tries_is_stopped_after_one_pass():
    """As that of CubeHash with eight rounds unrolled."""
    headway = watch_router.Headway()
    lines = (progress(1000 * at, 60_000 - 45 * (at - 1)) for at in range(1, 61))
    assert [headway.is_hopeless(line) for line in lines] == [False] * 59 + [True]
    assert "In 60,000 tries it got 2,655 connections further, and 57,345 still" in headway.verdict()


@given(CONNECTIONS, st.floats(0.05, 1), st.randoms())
def test_a_queue_that_levels_off_is_stopped_within_two_passes(connections, share, random):
    level = round(share * connections)
    falling = list(range(connections, level, -500))
    stuck = [round(level * random.uniform(1, 1.01)) for _ in range(10)] * 40
    stopped = stopped_at(falling + stuck)
    assert 0 < stopped - 1000 * len(falling) <= 2 * max(connections, 20_000)


def test_impatience_stops_a_queue_that_slows_down_while_it_is_long():
    """As Keccak's on Nexus."""
    queue = [*range(21_000, 14_700, -300), *range(14_700, 0, -90)]
    assert stopped_at(queue) is None
    assert stopped_at(queue, impatient=True) == 42_000
    nearly_done = [*range(21_000, 6_300, -700), *range(6_300, 0, -90)]
    assert stopped_at(nearly_done, impatient=True) is None


def test_the_program_is_ended_or_its_exit_status_passed_on(capsys):
    def watch(queue, then):
        lines = "\n".join(progress(1000 * at, waiting) for at, waiting in enumerate(queue, 1))
        script = f"import sys, time; print({lines!r}, file=sys.stderr, flush=True); {then}"
        return watch_router.main([sys.executable, "-c", script])

    assert watch([900, 0], "sys.exit(3)") == 3
    assert watch([9000] * 30, "time.sleep(600)") == watch_router.GAVE_UP
    assert "About 9,000 connections" in capsys.readouterr().out
