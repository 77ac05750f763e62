// The first or second half of G, without a register.
module blake_half_g
  import blake_pkg::*;
#(
    parameter string AdderStyle = "carry-save"
) (
    input  logic        second_i,
    input  word_t       a_xor_addend_i,  // the addend is a message word with its constant
    input  word_t [3:0] words_i,         // {d, c, b, a}
    output word_t [3:0] words_o
);

  word_t a, b, c, d, x, y;

  if (AdderStyle == "carry-save") begin : gen_carry_save
    assign x = a_xor_addend_i ^ words_i[1];
    assign y = (a_xor_addend_i & words_i[1] | ~a_xor_addend_i & words_i[0]) << 1;
  end else if (AdderStyle == "plain") begin : gen_plain
    assign x = words_i[0] + (a_xor_addend_i ^ words_i[0]);
    assign y = words_i[1];
  end else begin : gen_unknown_style
    $error("AdderStyle must be \"plain\" or \"carry-save\"");
  end

  assign a = x + y;
  assign d = second_i ? rotate_right(words_i[3] ^ a, 8) : rotate_right(words_i[3] ^ a, 16);
  assign c = words_i[2] + d;
  assign b = second_i ? rotate_right(words_i[1] ^ c, 7) : rotate_right(words_i[1] ^ c, 12);
  assign words_o = {d, c, b, a};

endmodule
