// The Keccak sponge with a register between theta and rho and two messages in flight: the
// pipelined structure of Sundal and Chaves, 2017, with 64-bit ports.
//
// The two states change places every cycle, so a block takes 48 cycles. A slot has its turn when
// its last round goes through chi. It then absorbs its next block, or gives up its digest and
// starts another message. The turns are 25 and 23 cycles apart, so one input buffer serves both.
//
// Both states move or neither does, so the blocks of two unfinished messages must alternate. A
// slot with no message lets its turn pass.
module keccak_pipelined
  import keccak_pkg::*;
#(
    parameter int DigestBits = 512
) (
    input  logic  clk_i,
    input  logic  rst_ni,
    input  logic  in_valid_i,
    output logic  in_ready_o,
    input  lane_t in_data_i,
    input  logic  in_last_i,
    input  logic  in_tag_i,
    output logic  out_valid_o,
    input  logic  out_ready_i,
    output lane_t out_data_o,
    output logic  out_last_o,
    output logic  out_tag_o
);

  if (DigestBits % 64 != 0) begin : gen_bad_digest
    $error("DigestBits must be 256, 384 or 512");
  end

  localparam int DigestLanes = DigestBits / 64;
  localparam int RateLanes = 25 - 2 * DigestLanes;
  localparam rc_t RcFirst = rc_of_round(0);
  localparam rc_t RcHalfway = rc_of_round(Rounds / 2 - 1);
  localparam rc_t RcFinal = rc_of_round(Rounds - 1);

  typedef struct packed {
    rc_t  rc;
    logic busy;  // It has a message.
    logic open;  // The message has more blocks.
    logic tag;
  } slot_t;

  // Each is named after the step that it enters next.
  slot_t theta_slot_q, theta_slot_d, rho_slot_q, rho_slot_d;
  state_t theta_state_q, rho_state_q;

  lane_t [RateLanes-1:0] block;
  logic block_valid, block_last, block_tag_q, digest_ready;

  // These steer thousands of bits, so each is decided a cycle ahead.
  logic advance_q, turn_q, fresh_q, take_q;
  logic turn_d, take_d, may_pass, blocked, idle;

  assign idle = !theta_slot_q.busy && !rho_slot_q.busy && !take_q;

  always_comb begin
    theta_slot_d = theta_slot_q;
    rho_slot_d = rho_slot_q;
    turn_d = turn_q;
    if (advance_q) begin
      rho_slot_d = theta_slot_q;
      theta_slot_d = rho_slot_q;
      theta_slot_d.rc = rc_after(rho_slot_q.rc, 1);
      if (turn_q) begin
        theta_slot_d = '{rc: RcFirst, busy: take_q, open: take_q && !block_last, tag: block_tag_q};
      end
      turn_d = theta_slot_q.rc == RcFinal;
    end
    if (idle) begin
      theta_slot_d.rc = RcHalfway;
      turn_d = 1'b1;
    end

    if (rho_slot_d.open) take_d = block_tag_q == rho_slot_d.tag;
    else take_d = !theta_slot_d.open || block_tag_q != theta_slot_d.tag;
    // If the other message is unfinished, only the next block tells whether this turn is wanted.
    may_pass = !rho_slot_d.open && (theta_slot_d.open ? block_valid : !idle);
    blocked  = rho_slot_d.busy && !rho_slot_d.open && !digest_ready;
    take_d &= turn_d && block_valid && !blocked;
  end

  always_ff @(posedge clk_i) begin
    theta_slot_q <= theta_slot_d;
    rho_slot_q   <= rho_slot_d;
    turn_q       <= turn_d;
    fresh_q      <= turn_d && !rho_slot_d.open;
    take_q       <= take_d;
    advance_q    <= !turn_d || take_d || (may_pass && !blocked);

    if (!rst_ni) begin
      {theta_slot_q.busy, theta_slot_q.open, rho_slot_q.busy, rho_slot_q.open} <= '0;
      {take_q, advance_q} <= '0;
    end

    if (in_ready_o) block_tag_q <= in_tag_i;
    if (digest_ready) out_tag_o <= rho_slot_q.tag;
  end

  // Theta in two levels of four-input LUTs: each bit takes the first four rows of both
  // neighbouring columns as two parities, and the last row's two bits as a third.
  function automatic state_t shallow_theta(state_t a);
    lane_t [4:0] upper;
    state_t b;
    for (int x = 0; x < 5; x++) upper[x] = (a[0][x] ^ a[1][x]) ^ (a[2][x] ^ a[3][x]);
    for (int x = 0; x < 5; x++) begin
      lane_t both = upper[(x+4)%5] ^ rotate(upper[(x+1)%5], 1);
      lane_t last = a[4][(x+4)%5] ^ rotate(a[4][(x+1)%5], 1);
      for (int y = 0; y < 5; y++) b[y][x] = (a[y][x] ^ last) ^ both;
    end
    return b;
  endfunction

  state_t after_iota;
  assign after_iota = iota(chi(pi(rho(rho_state_q))), rho_slot_q.rc);

  always_ff @(posedge clk_i) begin
    if (advance_q) begin
      rho_state_q   <= shallow_theta(theta_state_q);
      theta_state_q <= (fresh_q ? '0 : after_iota) ^ (turn_q ? state_t'(block) : '0);
    end
  end

  keccak_input_buffer #(
      .Lanes(RateLanes)
  ) u_input (
      .clk_i,
      .rst_ni,
      .in_valid_i,
      .in_ready_o,
      .in_data_i,
      .in_last_i,
      .out_valid_o(block_valid),
      .out_ready_i(take_q),
      .out_data_o (block),
      .out_last_o (block_last)
  );

  keccak_output_buffer #(
      .Lanes(DigestLanes)
  ) u_output (
      .clk_i,
      .rst_ni,
      .in_valid_i(advance_q && fresh_q && rho_slot_q.busy),
      .in_ready_o(digest_ready),
      .in_data_i (DigestBits'(after_iota)),
      .out_valid_o,
      .out_ready_i,
      .out_data_o,
      .out_last_o
  );

endmodule
