"""The negotiating router is stopped when its shared wires no longer get fewer, and only then."""

import sys

from hypothesis import given
from hypothesis import strategies as st

from hashfront_workers.flows.fpga import watch_overuse


def stopped_in(overused):
    rounds = range(1, len(overused) + 1)
    return next((at for at in rounds if watch_overuse.is_hopeless(overused[:at])), None)


@given(st.integers(1, 100_000), st.floats(0.5, 0.97), st.lists(st.integers(1, 9), max_size=200))
def test_steady_gains_and_a_long_tail_are_left_to_finish(first, kept, tail):
    falling = [wires for at in range(500) if (wires := int(first * kept**at))]
    assert stopped_in([*falling, *tail, 0]) is None


def test_a_count_that_levels_off_is_stopped():
    """As that of SHAKE256 on an iCE40 that it nearly fills."""
    overused = [9679, 8587, 7545, 7051, 6940, 7002, 6895, 6931, 6656, 6694, 6677, 6529, 6640]
    assert stopped_in(overused) == 11


def test_a_pause_is_borne_for_longer_once_most_wires_are_free():
    """As CubeHash with eight rounds unrolled makes one."""
    falling = [37_000, 20_000, 10_000, 5_000, 1_100]
    assert stopped_in([*falling, *[1_100] * 20, 500, 0]) is None
    assert stopped_in([*falling, *[1_100] * 60]) == 45


def test_a_last_shared_wire_is_not_waited_for_without_end():
    assert stopped_in([1] * 2000) == 1000
    assert stopped_in([1] * 999 + [0]) is None


def test_the_program_is_ended_or_its_exit_status_passed_on(capsys):
    def watch(overused, then):
        lines = "\n".join(f"Info:     iter=1 wires=9 overused={n} overuse={n}" for n in overused)
        script = f"import sys, time; print({lines!r}, file=sys.stderr, flush=True); {then}"
        return watch_overuse.main([sys.executable, "-c", script])

    assert watch([900, 0], "sys.exit(3)") == 3
    assert watch([9000] * 30, "time.sleep(600)") == watch_overuse.GAVE_UP
    assert "After 9 rounds, nets still share 9,000 wires." in capsys.readouterr().out
