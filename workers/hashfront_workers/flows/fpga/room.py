"""How much room a design gets on the die, by its size."""

from hashfront_workers.flows.fpga import routing
from hashfront_workers.flows.fpga.family import Device, Die, Use

_STATIC_FROM_LUTS = 3000
"""Below this the heap placer is as good, and quicker. Above, its wires are a quarter longer."""
_STATIC_FILL = 0.55
"""The share of a die that the static placer may fill. It works to a density of 0.7."""
_SLACK = 1.4
"""The heap placer needs room beyond the cells that were counted: packing leaves sites unused."""
_DENSEST = 0.9
_THIN_FROM_LUTS = 5500
"""Packed densely, a hash core of 5,000 LUTs routes in minutes, and one of 6,000 crawls."""
_IMPATIENT_FROM_LUTS = 6000
"""Below this a router that has slowed down may still finish."""


def choose_placer(need: Use, device: Device, wanted: str) -> tuple[str, Die]:
    """The placer, and the die that it works on."""
    if wanted == "static" or (wanted == "auto" and need.luts >= _STATIC_FROM_LUTS):
        # Hard blocks stay where they are placed, so they need the device itself.
        smaller = () if need.brams or need.dsps else device.smaller_dies
        for die in (*smaller, device.die):
            if _fill(need, die) <= _STATIC_FILL:
                return "static", die
    return "heap", device.die


def heap_density(need: Use, device: Device, spread_scale: float) -> float:
    """How full a region may be. A large design gets twice the room, as far as the die has it."""
    assert device.heap_density
    room = spread_scale**2 * (2 if need.luts >= _THIN_FROM_LUTS else 1)
    return min(max(device.heap_density / room, _SLACK * _fill(need, device.die)), _DENSEST)


def one_step_router(need: Use, device: Device) -> routing.Router:
    """For the families on which nextpnr places and routes in one go."""
    if device.always_dense:
        return routing.impatient("nextpnr cannot place it more thinly on this family.")
    if need.luts >= _IMPATIENT_FROM_LUTS:
        percent = 100 * _fill(need, device.die)
        return routing.impatient(f"It fills {percent:.0f} % of the device.")
    return routing.RIP_UP


def _fill(need: Use, die: Die) -> float:
    return max(need.luts / die.capacity.luts, need.registers / die.capacity.registers)
