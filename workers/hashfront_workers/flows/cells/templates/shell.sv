// The module `measured`, with its circuit simulated by simulator/extension.cpp.
`timescale 1ps / 1ps
module measured ({{ ports | join(", ") }});
{% for name, port in ports.items() %}
  {{ port.direction }} [{{ port.nets | length - 1 }}:0] {{ name }};
{% endfor %}
  // The delay gathers a clock edge and the inputs that change with it.
  wire [{{ input_bits - 1 }}:0] #1 hf_inputs = { {{ inputs | join(", ") }} };
  logic [{{ output_bits - 1 }}:0] hf_settled, hf_outputs;
  assign { {{ outputs | join(", ") }} } = hf_outputs;

  always @(hf_inputs) begin
    $hf_settle(hf_inputs, hf_settled, bench.watching, bench.harness.marks);
    hf_outputs <= hf_settled;
  end
endmodule
