"""A design's size decides its placer, its density and its router's patience."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashfront_workers.flows.fpga import gowin, ice40, nexus, routing, watch_router
from hashfront_workers.flows.fpga.ecp5 import DEVICE
from hashfront_workers.flows.fpga.family import Use
from hashfront_workers.flows.fpga.room import choose_placer, heap_density, one_step_router


@pytest.mark.parametrize(
    ("need", "wanted", "placer", "die"),
    [
        (Use(luts=1_500), "auto", "heap", "--85k"),
        (Use(luts=1_500), "static", "static", "--25k"),
        (Use(luts=5_000), "auto", "static", "--25k"),
        (Use(luts=5_000), "heap", "heap", "--85k"),
        (Use(luts=5_000, registers=20_000), "auto", "static", "--45k"),
        (Use(luts=5_000, brams=1), "auto", "static", "--85k"),
        (Use(luts=30_000), "auto", "static", "--85k"),
        (Use(luts=60_000), "auto", "heap", "--85k"),
    ],
)
def test_the_placer_and_its_die_follow_from_the_counts(need, wanted, placer, die):
    chosen, on = choose_placer(need, DEVICE, wanted)
    assert (chosen, on.options[0]) == (placer, die)


def test_a_large_design_is_placed_thinly_where_the_die_has_room():
    small, shake256 = Use(luts=1_700), Use(luts=6_400)
    assert heap_density(small, gowin.DEVICE, 1) == 0.9
    assert heap_density(shake256, gowin.DEVICE, 1) == 0.45
    assert heap_density(shake256, ice40.DEVICE, 1) == 0.9


@given(st.integers(1, 7_680), st.integers(1, 7_680), st.floats(0.5, 3), st.booleans())
def test_the_density_leaves_room_for_every_cell(luts, registers, scale, on_gowin):
    device = (gowin if on_gowin else ice40).DEVICE
    density = heap_density(Use(luts=luts, registers=registers), device, scale)
    capacity = device.die.capacity
    assert density <= 0.9
    assert density == 0.9 or density > max(luts / capacity.luts, registers / capacity.registers)


def test_a_crowded_router_gets_less_patience_and_names_the_cause():
    assert one_step_router(Use(luts=5_100), ice40.DEVICE) is routing.RIP_UP
    full = one_step_router(Use(luts=6_400), ice40.DEVICE)
    dense = one_step_router(Use(luts=100), nexus.DEVICE)
    assert full.watch_options == dense.watch_options == (watch_router.IMPATIENT,)
    assert "fills 83 %" in full.cause and "more thinly" in dense.cause
