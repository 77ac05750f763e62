"""The platforms of OpenROAD-flow-scripts: which of their files to read, and how to use them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

LIBERTY, LEF = "cells.lib", "cells.lef"

_SCRIPTS = {
    "tracks.tcl": "make_tracks.tcl",
    "taps.tcl": "tapcell.tcl",
    "wires.tcl": "setRC.tcl",
    "layers.tcl": "fastroute.tcl",
    "extraction.rules": "rcx_patterns.rules",
}


@dataclass(frozen=True, eq=False)
class Platform:
    id: str
    title: str
    description: str
    files: Mapping[str, str]
    """By their names in a job, their paths in the platform's folder."""
    variables: Mapping[str, str]
    """What its scripts read from the environment."""
    dont_use: Sequence[str]
    """Shell patterns."""
    clock_buffer: str
    """OpenROAD would take the library's largest, even for eight registers."""
    site: str
    margin_um: float
    """Around the core, for the power grid."""
    least_side_um: float
    """Of a core that the power grid's stripes fit into."""
    pin_layer: str
    pin_size_um: tuple[float, float]
    """The least that the layer's rules allow."""
    utilization: float
    """What a floorplan is sized for, unless an attempt says otherwise."""
    ties: tuple[str, ...] = ()
    """Its cells for constants, where the Liberty file marks them dont_use."""
    clock_gates: tuple[str, ...] = ()
    """Likewise."""
    stripes_on_pin_layer: bool = False
    """If so, they cover the power grid's vias there."""


PLATFORMS = (
    Platform(
        id="nangate45",
        title="Nangate 45 nm",
        description="The Nangate Open Cell Library on FreePDK45, a predictive process, after "
        "layout. Typical corner: 1.1 V, 25 °C.",
        files={
            **_SCRIPTS,
            LIBERTY: "lib/NangateOpenCellLibrary_typical.lib",
            "technology.lef": "lef/NangateOpenCellLibrary.tech.lef",
            LEF: "lef/NangateOpenCellLibrary.macro.mod.lef",
            "power.tcl": "grid_strategy-M1-M4-M7.tcl",
        },
        variables={
            "TAP_CELL_NAME": "TAPCELL_X1",
            "MIN_ROUTING_LAYER": "metal2",
            "MIN_CLK_ROUTING_LAYER": "metal4",
            "MAX_ROUTING_LAYER": "metal10",
        },
        dont_use=["AOI211_X1", "OAI211_X1"],
        clock_buffer="CLKBUF_X3",
        site="FreePDK45_38x28_10R_NP_162NW_34O",
        margin_um=2,
        least_side_um=40,
        pin_layer="metal6",
        pin_size_um=(0.14, 0.28),
        utilization=0.6,
        ties=("LOGIC0_X1", "LOGIC1_X1"),
    ),
    Platform(
        id="sky130hd",
        title="SkyWater 130 nm",
        description="SkyWater's high-density 130 nm standard cells, after layout. "
        "Typical corner: 1.8 V, 25 °C.",
        files={
            **_SCRIPTS,
            LIBERTY: "lib/sky130_fd_sc_hd__tt_025C_1v80.lib",
            "technology.lef": "lef/sky130_fd_sc_hd.tlef",
            LEF: "lef/sky130_fd_sc_hd_merged.lef",
            "power.tcl": "pdn.tcl",
        },
        variables={
            "TAP_CELL_NAME": "sky130_fd_sc_hd__tapvpwrvgnd_1",
            "MIN_ROUTING_LAYER": "met1",
            "MIN_CLK_ROUTING_LAYER": "met3",
            "MAX_ROUTING_LAYER": "met5",
        },
        dont_use=["sky130_fd_sc_hd__probe*", "sky130_fd_sc_hd__lpflow_*"],
        clock_buffer="sky130_fd_sc_hd__clkbuf_8",
        site="unithd",
        margin_um=3,
        least_side_um=60,
        pin_layer="met4",
        stripes_on_pin_layer=True,
        pin_size_um=(0.3, 0.8),
        utilization=0.5,
    ),
    Platform(
        id="ihp-sg13g2",
        title="IHP SG13G2 130 nm",
        description="IHP's 130 nm standard cells, after layout. Typical corner: 1.2 V, 25 °C.",
        files={
            **_SCRIPTS,
            LIBERTY: "lib/sg13g2_stdcell_typ_1p20V_25C.lib",
            "technology.lef": "lef/sg13g2_tech.lef",
            LEF: "lef/sg13g2_stdcell.lef",
            "power.tcl": "pdn.tcl",
        },
        variables={"MIN_ROUTING_LAYER": "Metal2", "MAX_ROUTING_LAYER": "Metal5"},
        dont_use=["sg13g2_dfrbp_2"],
        clock_buffer="sg13g2_buf_4",
        site="CoreSite",
        margin_um=17.5,
        least_side_um=100,
        pin_layer="Metal5",
        pin_size_um=(0.72, 0.2),
        utilization=0.6,
        clock_gates=("sg13g2_lgcp_1",),
    ),
)
