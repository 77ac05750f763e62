// What one half G of blake_parallel adds in each step: a message word with its constant. It
// comes out one cycle after its step's number goes in.
module blake_addend
  import blake_pkg::*;
#(
    parameter  int Steps    = 20,
    parameter  int Halves   = 2,  // of G, in one step
    parameter  int Unit     = 0,
    parameter  int Half     = 0,
    localparam int StepBits = $clog2(Steps + 1)
) (
    input  logic                 clk_i,
    input  logic  [StepBits-1:0] step_i,
    input  word_t [        15:0] m_i,
    output word_t                addend_o
);

  // The message word's index, or with `other` the constant's. The diagonals come mirrored.
  function automatic index_t [2**StepBits-1:0] schedule(int other);
    index_t [2**StepBits-1:0] indices;
    for (int step = 0; step < 2 ** StepBits; step++) begin
      int quarter = step % Steps * Halves + Half;  // quarters of a round
      int g = quarter % 4 < 2 ? Unit : 4 + (4 - Unit) % 4;
      indices[step] = sigma(quarter / 4, 2 * g + (quarter + other) % 2);
    end
    return indices;
  endfunction

  localparam index_t [2**StepBits-1:0] MessageIndices = schedule(0), ConstantIndices = schedule(1);

  // A word that this half never needs is not wired.
  function automatic logic [15:0] words_used();
    logic [15:0] used = '0;
    for (int step = 0; step < Steps; step++) used[MessageIndices[step]] = 1'b1;
    return used;
  endfunction

  localparam logic [15:0] Used = words_used();

  index_t message_index_q, constant_index_q;
  word_t message;

  always_comb begin
    message = '0;
    for (int i = 0; i < 16; i++) begin
      message |= m_i[i] & {32{Used[i] && message_index_q == index_t'(i)}};
    end
  end

  always_ff @(posedge clk_i) begin
    message_index_q  <= MessageIndices[step_i];
    constant_index_q <= ConstantIndices[step_i];
  end

  assign addend_o = message ^ C[constant_index_q];

endmodule
