// The harness's clock, in Icarus Verilog.
`timescale 1ns / 1ps
module bench;
  logic clk = 1'b0;
  always #{{ "%.3f" | format(half_period_ns) }} clk = !clk;

  harness harness (.clk_i(clk));

  wire watching = {{ "harness.marks > %d && harness.marks <= %d" | format(*marks) if marks else 0 }};
{% if fst_file %}

  initial begin
    $dumpfile("{{ fst_file }}");
    wait (watching) $dumpvars(1, harness.measured);
    wait (!watching) $dumpoff;
  end
{% endif %}
endmodule
