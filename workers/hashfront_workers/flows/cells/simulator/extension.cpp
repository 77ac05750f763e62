// Gives Icarus the task $hf_settle(inputs, outputs, watching, marks), which shell.sv calls whenever
// an input changes. It reads circuit.txt and writes activity.bin, both as switching.py has them.
#include <iverilog/vpi_user.h>

#include <fstream>

#include "circuit.h"
#include "window.h"

namespace {

Circuit circuit;
Window window;
std::vector<uint32_t> inputs, outputs;  // their nets. The first input is the clock.
int cycle = 0, marks = 0;
enum Argument { Inputs, Outputs, Watching, Marks, Arguments };
vpiHandle arguments[Arguments];

std::vector<uint32_t> read_nets(std::istream& file) {
  size_t count = 0;
  file >> count;
  std::vector<uint32_t> nets(count);
  for (uint32_t& net : nets) file >> net;
  return nets;
}

PLI_INT32 load(PLI_BYTE8*) {
  vpiHandle each = vpi_iterate(vpiArgument, vpi_handle(vpiSysTfCall, nullptr));
  for (vpiHandle& argument : arguments) argument = vpi_scan(each);
  std::ifstream file("circuit.txt");
  inputs = read_nets(file);
  outputs = read_nets(file);
  Net net;
  std::string rows;
  for (int kind; file >> kind >> net.load_pf >> net.rise_ps >> net.fall_ps >> rows;) {
    net.kind = Kind(kind);
    circuit.add(net, rows, read_nets(file));
  }
  circuit.start();
  return 0;
}

s_vpi_value value_of(Argument argument, PLI_INT32 format) {
  s_vpi_value value{format, {}};
  vpi_get_value(arguments[argument], &value);
  return value;
}

void say_switched() { vpi_printf("switched %d %.3f\n", cycle, circuit.switched_pf); }

void before_edge() {
  int now = value_of(Marks, vpiIntVal).value.integer;
  if (std::exchange(marks, now) != now) say_switched();
  window.before_edge(circuit, value_of(Watching, vpiIntVal).value.integer);
  cycle++;
}

PLI_INT32 settle(PLI_BYTE8*) {
  std::string digits = value_of(Inputs, vpiBinStrVal).value.str;
  if (digits[0] == '1' && circuit.nets[inputs[0]].value == Low) before_edge();
  for (size_t k = 0; k < inputs.size(); k++) {
    circuit.set(inputs[k], digits[k] == '0' ? Low : digits[k] == '1' ? High : Unknown);
  }
  circuit.settle();
  digits.clear();
  for (uint32_t net : outputs) digits += "01x"[circuit.nets[net].value];
  s_vpi_value settled{vpiBinStrVal, {digits.data()}};
  vpi_put_value(arguments[Outputs], &settled, nullptr, vpiNoDelay);
  return 0;
}

PLI_INT32 finish(p_cb_data) {
  say_switched();
  std::FILE* file = std::fopen("activity.bin", "wb");
  window.write(file);
  return std::fclose(file);
}

void enrol() {
  s_vpi_systf_data task{vpiSysTask, 0, "$hf_settle", settle, load, nullptr, nullptr};
  vpi_register_systf(&task);
  s_cb_data at_end{cbEndOfSimulation, finish, nullptr, nullptr, nullptr, 0, nullptr};
  vpi_register_cb(&at_end);
}

}  // namespace

void (*vlog_startup_routines[])() = {enrol, nullptr};
