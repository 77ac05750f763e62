"""Spreading keeps any placement legal, and the demand estimate follows the wires."""

from collections import defaultdict
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashfront_workers.flows.fpga.ecp5 import DEVICE
from hashfront_workers.flows.fpga.spread.demand import wire_demand
from hashfront_workers.flows.fpga.spread.placement import Grid, Placement, Slice, Tile
from hashfront_workers.flows.fpga.spread.stretch import spread, stretches

GRID = Grid(range(24), range(16))
FACTORS = st.floats(1, 5)


@st.composite
def placements(draw):
    """Loose slices, carry chains along rows, and tiles bonded within themselves."""
    width, height = draw(st.integers(1, 24)), draw(st.integers(1, 16))
    left, top = draw(st.integers(0, 24 - width)), draw(st.integers(0, 16 - height))
    tiles = st.builds(Tile, st.integers(left, left + width - 1), st.integers(top, top + height - 1))
    slices = draw(st.sets(st.builds(Slice, tiles, st.sampled_from("ABCD")), min_size=1))
    bonds = []
    for (column, row), length in draw(st.lists(st.tuples(tiles, st.integers(2, 30)), max_size=6)):
        chain = [Slice(Tile(column + at // 4, row), "ABCD"[at % 4]) for at in range(length)]
        chain = [place for place in chain if place.tile.column < left + width]
        slices |= set(chain)
        bonds += pairwise(chain)
    nets = st.lists(st.lists(st.sampled_from(sorted(slices)), min_size=2, max_size=5), max_size=20)
    return Placement(frozenset(slices), draw(nets), bonds)


@given(placements(), FACTORS)
def test_slices_stay_on_the_die_and_never_mix_with_another_tile(placement, factor):
    moves = spread(placement, factor, GRID)
    assert set(moves) == placement.slices
    origins = defaultdict(set)
    for place, tile in moves.items():
        assert tile.column in GRID.xs and tile.row in GRID.ys
        origins[tile].add(place.tile)
    assert all(len(tiles) == 1 for tiles in origins.values())


@given(placements(), FACTORS)
def test_dedicated_wires_keep_their_shape(placement, factor):
    moves = spread(placement, factor, GRID)
    for one, other in placement.bonds:
        assert moves[other].row == moves[one].row
        assert moves[other].column - moves[one].column == other.tile.column - one.tile.column


@given(placements())
def test_a_factor_of_one_moves_nothing(placement):
    assert all(place.tile == tile for place, tile in spread(placement, 1, GRID).items())


def block(columns, rows):
    return frozenset(
        Slice(Tile(column, row), name)
        for column in range(columns)
        for row in range(rows)
        for name in "ABCD"
    )


def test_a_factor_of_two_gives_each_slice_a_tile():
    moves = spread(Placement(block(5, 5), [], []), 2, GRID)
    assert len(set(moves.values())) == 100


def test_width_makes_up_for_a_die_that_is_too_low():
    assert stretches(Placement(block(4, 16), [], []), 2, GRID) == (4, 1)
    assert stretches(Placement(block(24, 16), [], []), 2, GRID) == (1, 1)


@given(st.integers(1, 9))
def test_demand_is_wire_length_per_tile(wires_per_row):
    ends = [[Slice(Tile(0, row), "A"), Slice(Tile(15, row), "A")] for row in range(16)]
    placement = Placement(block(16, 16), ends * wires_per_row, [])
    assert wire_demand(placement) == pytest.approx(wires_per_row * 15 / 16)


@pytest.mark.parametrize("die", DEVICE.smaller_dies)
def test_a_smaller_die_lies_on_the_device_with_its_gaps_in_line(die):
    small, large = die.grid, DEVICE.die.grid
    assert small.first_column + len(small.xs) <= len(large.xs)
    under = large.ys[small.first_row :][: len(small.ys)]
    assert [y - under[0] for y in under] == [y - small.ys[0] for y in small.ys]
