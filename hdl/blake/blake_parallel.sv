// BLAKE with 32-bit words on four G functions, or four halves of G, and a register after the
// message permutation. Follows Tillich et al., "High-Speed Hardware Implementations of BLAKE, ...,
// and Skein" (2009). Unlike blake_4g, it sums a, b and the message word in one adder.
//
// A round is 2 steps, or 4 with halves. One more cycle finalizes h and initializes v, so ten
// rounds take 21 or 41 cycles. The permutation runs a step ahead, and the next block comes in
// during the last step.
module blake_parallel
  import blake_pkg::*;
#(
    parameter int    Rounds     = 10,  // 14 for the final BLAKE-256
    parameter int    Halves     = 2,   // of G, in one step
    parameter string AdderStyle = "carry-save"
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         in_valid_i,
    output logic         in_ready_o,
    input  logic [511:0] in_data_i,
    input  logic [ 63:0] in_counter_i,  // t
    input  logic         in_last_i,
    output logic         out_valid_o,
    input  logic         out_ready_i,
    output logic [255:0] out_data_o,
    output logic         out_last_o
);

  if (Rounds < 1) begin : gen_bad_rounds
    $error("Rounds must be at least 1");
  end
  if (Halves != 1 && Halves != 2) begin : gen_bad_halves
    $error("Halves must be 1 or 2");
  end

  localparam int Steps = 4 * Rounds / Halves;
  typedef logic [$clog2(Steps+1)-1:0] step_t;

  step_t step_q, step_d;  // the permutation's step, one ahead of the G units
  logic clear_q;  // h starts over
  logic start_q;  // a block came in on the last edge
  logic running_q, running_d;  // the G units are at work
  logic finalize_q;  // v holds the result of the last step
  logic last_block_q, last_step;

  assign last_step  = step_q == step_t'(Steps);
  assign running_d  = rst_ni && (start_q || running_q && !last_step);
  assign step_d     = running_d ? step_q + 1'b1 : '0;
  assign out_last_o = 1'b1;

  always_ff @(posedge clk_i) begin
    step_q     <= step_d;
    running_q  <= running_d;
    clear_q    <= !rst_ni || out_valid_o && out_ready_i;
    start_q    <= rst_ni && in_ready_o && in_valid_i;
    finalize_q <= rst_ni && last_step;

    if (!rst_ni) in_ready_o <= 1'b0;
    else if (in_ready_o) in_ready_o <= !in_valid_i;
    else in_ready_o <= clear_q || step_q == step_t'(Steps - 1) && !last_block_q;

    // After any block but the last, the core has the next one or is waiting for it.
    if (!rst_ni) out_valid_o <= 1'b0;
    else out_valid_o <= out_valid_o ? !out_ready_i : finalize_q && !start_q && !in_ready_o;

    if (in_ready_o) last_block_q <= in_last_i;
  end

  word_t [15:0] m_q, v_q, v_d, stepped;
  word_t [7:0] h_q, h_d;
  word_t [1:0] t_q;
  word_t [3:0][3:0] results;  // by unit, then row
  logic ends_g;

  assign ends_g = Halves == 2 || !step_q[0];

  for (genvar u = 0; u < 4; u++) begin : gen_unit
    for (genvar half = 0; half < Halves; half++) begin : gen_half
      word_t addend, addend_q, a_xor_addend;
      word_t [3:0] words, mixed;

      if (half == 0) begin : gen_first
        assign words = {v_q[12+u], v_q[8+u], v_q[4+u], v_q[u]};
        // Row a is ready early, so the carry-save adder's first gate goes before the register.
        always_ff @(posedge clk_i) addend_q <= addend ^ v_d[u];
        assign a_xor_addend = addend_q;
      end else begin : gen_second
        assign words = gen_half[0].mixed;
        always_ff @(posedge clk_i) addend_q <= addend;
        assign a_xor_addend = addend_q ^ words[0];
      end

      blake_addend #(
          .Steps (Steps),
          .Halves(Halves),
          .Unit  (u),
          .Half  (half)
      ) u_addend (
          .clk_i,
          .step_i  (step_d),
          .m_i     (m_q),
          .addend_o(addend)
      );

      blake_half_g #(
          .AdderStyle(AdderStyle)
      ) u_half_g (
          .second_i      (half == Halves - 1 && ends_g),
          .a_xor_addend_i(a_xor_addend),
          .words_i       (words),
          .words_o       (mixed)
      );
    end

    assign results[u] = gen_half[Halves-1].mixed;

    // Unit u always reads column u. At the end of G, row r is written back mirrored, to column
    // r - u, which turns columns into diagonals and diagonals into columns.
    for (genvar r = 0; r < 4; r++) begin : gen_row
      assign stepped[4*r+u] = ends_g ? results[(4+r-u)%4][r] : results[u][r];
    end
  end

  assign h_d = h_q ^ (v_q[7:0] ^ v_q[15:8]) & {256{finalize_q}};
  assign v_d = running_q ? stepped : initialize(h_d, t_q);

  always_ff @(posedge clk_i) begin
    h_q <= clear_q ? Iv : h_d;
    t_q <= in_counter_i;  // needed only in the cycle after its block came in
    v_q <= v_d;
    if (in_ready_o) for (int i = 0; i < 16; i++) m_q[i] <= swap_bytes(in_data_i[32*i+:32]);
  end

  for (genvar i = 0; i < 8; i++) begin : gen_digest
    assign out_data_o[32*i+:32] = swap_bytes(h_q[i]);
  end

endmodule
