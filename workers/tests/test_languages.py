"""Sources as people really keep them, in Verilog, SystemVerilog and VHDL."""

import pytest

from hashfront.domain.design import read_designs
from hashfront.domain.manifest_text import manifest_text
from hashfront_workers.draft.units import find_tops
from hashfront_workers.toolchain.ghdl import GHDL, UNAVAILABLE
from hashfront_workers.verify.elaborate import elaborate, read, read_ports
from hashfront_workers.verify.rejection import Rejected
from hashfront_workers.workspace import StepFailed

needs_ghdl = pytest.mark.skipif(not GHDL.installed, reason=UNAVAILABLE)

VHDL = """library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all; -- Größe
entity Core is generic (Width : natural := 8; Fast : boolean := false);
port (clk_i, rst_ni, in_valid_i, in_last_i, out_ready_i : in std_logic;
  in_data_i : in unsigned(7 downto 0); in_ready_o, out_valid_o, out_last_o : out std_logic;
  out_data_o : out unsigned(Width - 1 downto 0)); end;
architecture rtl of Core is signal q, y : unsigned(7 downto 0); begin
in_ready_o <= out_ready_i; out_valid_o <= in_valid_i; out_last_o <= in_last_i;
q <= in_data_i when rising_edge(clk_i); out_data_o <= resize(y, Width);
{}
end;
"""
PLAIN = "y <= q;"
CRASH = "y <= to_unsigned(integer'succ(to_integer(q)), 8);"


@pytest.fixture
def design(catalogue):
    def make(files, **keys):
        fields = {"name": "x", "algorithm": "sha-256", "interface": "stream64", "top": "core"}
        manifest = manifest_text(fields | {"sources": list(files)[:1]} | keys)
        saved = {name: text.replace("\n", "\r\n").encode("latin-1") for name, text in files.items()}
        return read_designs(saved | {"variant.toml": manifest.encode()}, catalogue)[0]

    return make


@pytest.fixture
def widths(workspace, design):
    def of(files, **keys):
        ports = read_ports(read(workspace, design(files, **keys))[1].top)
        return {name: port.bits for name, port in ports.items()}

    return of


def test_packages_interfaces_include_folders_and_defines(widths):
    files = {
        "My Core.SV": """// Größe
            `include "sizes/width.svh"
            package sizes; localparam int Bits = `WIDTH * `FACTOR; endpackage
            interface link; logic [sizes::Bits-1:0] data; modport sink(input data); endinterface
            module part (link.sink from, output [sizes::Bits-1:0] y); assign y = from.data;
            endmodule
            module core (input [sizes::Bits-1:0] a, output [sizes::Bits-1:0] y);
              link bus (); assign bus.data = a; part p (bus, y); endmodule""",
        "a version/sizes/width.svh": "`define WIDTH 4",
        "the right one/sizes/width.svh": "`define WIDTH 8",
    }
    keys = {"include_folders": ["the right one"], "defines": {"FACTOR": 3}}
    assert widths(files, **keys) == {"a": 24, "y": 24}


def test_verilog_may_use_later_keywords_as_names(widths):
    source = "module core (input bit, output logic); assign logic = bit; endmodule"
    assert widths({"CORE.V": source}) == {"bit": 1, "logic": 1}


@needs_ghdl
@pytest.mark.parametrize(
    "body",
    [PLAIN, "process (all) begin y <= q; end process;", "default : y <= q;"],
    ids=["either", "2008", "93"],
)
def test_vhdl_of_both_standards_with_generics(widths, body):
    found = widths({"My Core.VHD": VHDL.format(body)}, parameters={"width": 16, "Fast": True})
    assert found["out_data_o"] == 16


@needs_ghdl
def test_a_vhdl_hierarchy_with_components(widths):
    part = """library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
        entity part is port (input : in unsigned(7 downto 0); output : out unsigned(7 downto 0));
        end; architecture rtl of part is begin output <= input; end;"""
    files = {"core.vhd": VHDL.format("p : entity work.part port map (q, y);"), "part.vhd": part}
    assert widths(files, sources=["part.vhd", "core.vhd"])["out_data_o"] == 8


@needs_ghdl
def test_vhdl_that_names_a_library_of_its_own(widths):
    sizes = "package Sizes is constant Bits : natural := 24; end;"
    core = VHDL.format(PLAIN).replace("natural := 8", "natural := Bits")
    core = core.replace("library ieee;", "library ieee, My_Lib; use MY_LIB.sizes.all;")
    files = {"core.vhd": core, "sizes.vhd": sizes}
    assert widths(files, sources=["sizes.vhd", "core.vhd"])["out_data_o"] == 24


@needs_ghdl
@pytest.mark.parametrize(
    ("body", "keys", "cause"),
    [
        ("y <= nothing;", {}, 'core.vhd:9: no declaration for "nothing"'),
        ("y <= q when in_valid_i = '1';", {}, "core.vhd:9: .*latch"),
        ("y <= q when rising_edge(in_last_i);", {}, "core.vhd:9: .*second, gated or inverted"),
        (PLAIN, {"parameters": {"Wdith": 8}}, "variant.toml: .*wdith"),
        (PLAIN, {"top": "other"}, "variant.toml: .*other"),
    ],
)
def test_a_fault_in_vhdl_names_its_line(workspace, design, body, keys, cause):
    with pytest.raises(Rejected, match=cause):
        elaborate(workspace, design({"core.vhd": VHDL.format(body)}, **keys))


@needs_ghdl
def test_a_crash_of_ghdl_is_not_the_design_s_fault(workspace, design):
    with pytest.raises(StepFailed, match="That is the tool's failure"):
        elaborate(workspace, design({"core.vhd": VHDL.format(CRASH)}))


def test_the_top_and_the_order_of_its_files_are_found():
    files = {
        "v1/core.sv": "module core import p::*; (input clk); part u (); endmodule // module old",
        "v1/part.sv": '`include "w.svh"\nmodule part (input a); endmodule',
        "v1/w.svh": "`define W 8",
        "v2/part.sv": "module part (input a); endmodule",
        "z_pkg.sv": "package p; endpackage",
        "tb.sv": "module tb; logic clk; core u (clk); endmodule",
    }
    (top,) = find_tops({name: text.encode() for name, text in files.items()})
    assert (top.name, top.sources) == ("core", ["z_pkg.sv", "v1/part.sv", "v1/core.sv"])
