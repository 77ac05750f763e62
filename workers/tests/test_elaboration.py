"""Structures that are refused before any simulation, each with its cause and its line."""

import pytest

from hashfront.domain.design import read_designs
from hashfront_workers.verify.elaborate import elaborate
from hashfront_workers.verify.rejection import Rejected
from hashfront_workers.verify.shape import Shape, core_shape
from hashfront_workers.verify.verification import verify_design
from hashfront_workers.verify.wrap import wrap

HEAD = """module core #(parameter int Depth = 1, parameter string Style = "a") (
  input logic clk_i, rst_ni, in_valid_i, in_last_i, out_ready_i, input logic [7:0] in_data_i,
  output logic in_ready_o, out_valid_o, out_last_o, output logic [7:0] out_data_o);
assign {in_ready_o, out_valid_o, out_last_o} = {out_ready_i, in_valid_i, in_last_i};
logic [7:0] q, y; assign out_data_o = y; always_ff @(posedge clk_i) q <= in_data_i;
"""
PLAIN = "assign y = q;"


@pytest.fixture
def design(catalogue):
    def make(body, manifest="", source="core.sv", head=HEAD, **files):
        text = f"""top = "core"\nsources = ['{source}']\n{manifest}
            [[variant]]\nname = "x"\nalgorithm = "sha-256"\ninterface = "stream64" """
        files = {name: content.encode() for name, content in files.items()}
        files |= {"variant.toml": text.encode(), source: f"{head}{body}\nendmodule\n".encode()}
        return read_designs(files, catalogue)[0]

    return make


@pytest.fixture
def netlist(workspace, design, catalogue):
    def make(body, **options):
        made, algorithm = design(body, **options), catalogue.algorithms["sha-256"]
        core = elaborate(workspace, made)
        shape = Shape(algorithm, core_shape(made.variant, algorithm, core.pins), None)
        return wrap(workspace, core, shape)

    return make


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("always_latch if (in_valid_i) y = q;", "y is a latch"),
        ("always @* if (in_valid_i) y = q;", "y is a latch"),
        ("always_comb if (in_valid_i) y = q;", "makes it a latch"),
        ("logic [7:0] z; assign z = y + q; assign y = z ^ in_data_i;", "combinational loop"),
        ("logic [7:0] u; assign y = q ^ u;", "u[0] is read but nothing drives it"),
        ("wire [7:0] u; assign y = q ^ u;", "is read but nothing drives it"),
        ("wire [7:0] w; assign w = ~q; assign w = in_data_i + 1; assign y = w;", "several drivers"),
        ("assign y = q + 1; assign y = ~in_data_i;", "y[0] has several drivers"),
        ("vendor_ram u (.a(q), .y(y));", "black box"),
        ("wire [7:0] w; assign w = in_valid_i ? q : 'z; assign y = w;", "tri-stated"),
        ("always_ff @(posedge in_last_i) y <= q;", "second, gated or inverted clock"),
        ("wire g = clk_i & in_valid_i; always_ff @(posedge g) y <= q;", "clocked by g"),
        ("always_ff @(negedge clk_i) y <= q;", "inverted clock"),
        ("assign y = q ^ {8{clk_i}};", "used as data"),
        (
            "always_ff @(posedge clk_i, posedge in_last_i) if (in_last_i) y <= 0; else y <= q;",
            "reset asynchronously by",
        ),
        (
            "logic [7:0] m[2**20]; always_ff @(posedge clk_i) m[{q, q}] <= q; assign y = m[q];",
            "The memory m has 8,388,608 bits",
        ),
        ("assign y = q", "expected ';'"),
        ('always_ff @(posedge clk_i) $system("true"); assign y = q;', "$system"),
        ("always_comb begin y = q; while (1) y = ~y; end", "unroll limit"),
    ],
)
def test_refused_with_its_line(workspace, design, body, cause):
    verification = verify_design(workspace, design(body), "stream64")
    assert not verification.passed
    assert not verification.tool_failure
    assert cause in verification.error
    assert verification.error.startswith("core.sv:6: ")


@pytest.mark.parametrize(
    ("body", "manifest", "cause"),
    [
        ("assign y = 8'h2a;", "", "optimizes to nothing"),
        ("assign y[6:0] = q[6:0];", "", "y[7] is read but nothing drives it"),
        (PLAIN, "parameters = { Dept = 2 }", "unknown parameter"),
        (PLAIN, 'ports = { clk_i = "clock" }', "has no port clock"),
        (PLAIN, 'padding = "internal"', "has a 1-bit port in_bytes_i"),
    ],
)
def test_refused(workspace, design, body, manifest, cause):
    verification = verify_design(workspace, design(body, manifest), "stream64")
    assert cause in verification.error


def test_a_top_that_is_not_there(workspace, design):
    with pytest.raises(Rejected, match="no source has a usable module core"):
        elaborate(workspace, design(PLAIN, head=HEAD.replace("module core", "module other")))


@pytest.mark.parametrize(
    "body",
    [
        "logic [7:0] t; always @* begin y = q; if (in_valid_i) begin t = ~q; y = t + 1; end end",
        "always_comb begin y[0] = q[0]; for (int i = 1; i < 8; i++) y[i] = y[i-1] ^ q[i]; end",
        "assign y = {y[6:0] ^ q[7:1], q[0]};",
        "always_ff @(posedge clk_i, negedge rst_ni) if (!rst_ni) y <= 0; else y <= q;",
        'logic unread; assign y = q; always @(posedge clk_i) $display("%h", q);',
    ],
)
def test_harmless_look_alikes_are_accepted(workspace, design, body):
    assert elaborate(workspace, design(body)).pins["in_data_i"].bits == 8


def test_parameters_reach_the_core(workspace, design):
    body = f'if (Depth != 3 || Style != "b-1") $error("wrong"); {PLAIN}'
    elaborate(workspace, design(body, 'parameters = { Depth = 3, Style = "b-1" }'))
    with pytest.raises(Rejected, match="wrong"):
        elaborate(workspace, design(body, 'parameters = { Depth = 2, Style = "b-1" }'))


def test_a_file_name_stays_a_name(workspace, design):
    name = "my rtl/a; log $HOME *.sv"
    with pytest.raises(Rejected) as refusal:
        elaborate(workspace, design("always_latch if (in_valid_i) y = q;", source=name))
    assert str(refusal.value).startswith(f"{name}:6: y is a latch")


def test_included_files_come_along_and_others_are_out_of_reach(workspace, design, tmp_path):
    elaborate(workspace, design('`include "body.svh"', **{"inc/body.svh": PLAIN}))
    outside = tmp_path / "body.svh"
    outside.write_text(PLAIN)
    with pytest.raises(Rejected, match="No such file"):
        elaborate(workspace, design(f'`include "{outside}"'))


def test_only_logic_changes_the_netlist(netlist):
    plain = netlist("assign y = ~q;").hash
    assert plain == netlist("// why\n\n  assign y = ~q;", source="moved.sv").hash
    assert plain != netlist("assign y = -q;").hash


@pytest.mark.parametrize("operator", ["/", "%"])
def test_division_by_a_power_of_two_builds_no_divider(workspace, netlist, operator):
    divided, shifted = (netlist(f"assign y = 8'(int'(q) {op} 4);") for op in (operator, ">>"))
    assert len(workspace.read(divided.verilog)) < 2 * len(workspace.read(shifted.verilog))
