# With the argument `whole`, the simulator can record waveforms. That takes far longer to compile.
set -e
# As the script `verilator` would start it, but for the time that Perl takes.
ulimit -s "$(ulimit -H -s)"
verilator_bin --cc --top-module harness --timescale 1ns/1ns --trace-vcd --no-trace-params \
  --trace-max-width 8192 --trace-max-array 256 --x-assign unique --x-initial unique \
  --no-timing -Wno-fatal -Wno-lint -Wno-style -Wno-UNOPTFLAT --quiet \
  waveform.vlt hf_shape_pkg.sv harness.sv net.v
# The whole simulator is one translation unit, unoptimized, as it compiles for longer than it runs.
# -pthread would define a macro, and g++ would then pass over the precompiled header.
whole() {
  g++ $SIMULATOR_FLAGS -include "$SIMULATOR_RUNTIME/runtime.h" -I obj_dir -x c++ - -x none \
    "$SIMULATOR_RUNTIME/runtime.o" -lpthread -pipe -s -o simulator
}
# Unoptimized, each word of a wide signal costs a call to operator[], and each signal a load of
# the model's address. Without those it compiles in half the time, and runs three times as fast.
direct() {
  sed -E -e 's/\[(0x[0-9a-f]+|[0-9]+)U\]/.m_storage&/g' \
    -e 's/auto& vlSelfRef = std::ref\(\*vlSelf\)\.get\(\)/register auto\& vlSelfRef = *vlSelf/'
}
# Only the scheduler is optimized. It is small, and runs several times in each cycle.
lean_part() {
  object=$1
  shift
  { echo 'struct Vharness__Syms { bool __Vm_activity; };'; cat obj_dir/Vharness___024root.h "$@"; } |
    grep -v '^#include' | direct |
    sed -E 's/^void Vharness___024root___[a-z]+_(sequent|comb)/[[gnu::optimize("O0")]] &/' |
    g++ $SIMULATOR_FLAGS $SIMULATOR_LEAN_FLAGS -include "$SIMULATOR_RUNTIME/lean.h" -x c++ - \
      -pipe -c -o "$object"
}
# What runs once, at power-up, is half of the code. It compiles beside the rest.
lean() {
  { echo '#pragma GCC optimize("O0")'; cat obj_dir/Vharness__ConstPool*.cpp obj_dir/*root*Slow.cpp; } >once.cpp
  lean_part once.o once.cpp &
  lean_part cycle.o $(ls obj_dir/*root*.cpp | grep -v Slow) lean_main.cpp
  status=$?
  wait $! && [ $status = 0 ] &&
    gcc once.o cycle.o -L"$SIMULATOR_RUNTIME" -lruntime -Wl,--allow-shlib-undefined \
      -fno-use-linker-plugin -s -o simulator
}
# An interface's driver may need more than lean.h has, and Verilator may index a plain array.
{ [ "$1" != whole ] && lean; } ||
  cat obj_dir/*.cpp main.cpp | direct | whole ||
  cat obj_dir/*.cpp main.cpp | whole
