set -e
verilator --cc --top-module harness --timescale 1ns/1ns --trace-vcd --no-trace-params \
  --trace-max-width 8192 --trace-max-array 256 --x-assign unique --x-initial unique \
  --no-timing -Wno-fatal -Wno-lint -Wno-style -Wno-UNOPTFLAT --quiet \
  waveform.vlt hf_shape_pkg.sv harness.sv net.v
# One translation unit, unoptimized: compiling takes longer than simulating.
for file in obj_dir/*.cpp main.cpp; do echo "#include \"$file\""; done > all.cpp
# -pthread would define a macro, and g++ would then pass over the precompiled runtime.h.
g++ $SIMULATOR_FLAGS -include "$SIMULATOR_RUNTIME/runtime.h" -I obj_dir all.cpp \
  "$SIMULATOR_RUNTIME/runtime.o" -lpthread -pipe -s -o simulator
