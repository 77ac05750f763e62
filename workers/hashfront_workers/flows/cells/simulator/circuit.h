// An event-driven simulation of the primitives of primitives.py, in 0, 1 and unknown.
//
// Delays are inertial, as those of Verilog's gates: a pulse shorter than a gate's delay does not
// pass it. All changes of one instant are applied before any gate sees them, so the order of the
// nets decides nothing.
#pragma once

#include <cstdint>
#include <map>
#include <queue>
#include <string>
#include <vector>

enum Value : uint8_t { Low, High, Unknown, NotYetWorkedOut };
enum Kind : uint8_t { Table, FlipFlop, Latch, Pin };

// A function of inputs that may be unknown, at two bits for each.
class Function {
 public:
  Function(int inputs, std::string rows)
      : inputs_(inputs), rows_(std::move(rows)), known_(size_t{1} << 2 * inputs, NotYetWorkedOut) {}

  Value operator()(uint32_t values) {
    if (known_[values] == NotYetWorkedOut) known_[values] = work_out(values);
    return known_[values];
  }

 private:
  Value work_out(uint32_t values) {
    uint32_t row = 0;
    for (int k = 0; k < inputs_; k++) {
      if ((values >> 2 * k & 3) == Unknown) {
        uint32_t low = values & ~(3u << 2 * k);
        Value if_low = (*this)(low);
        return if_low == (*this)(low | High << 2 * k) ? if_low : Unknown;
      }
      row |= (values >> 2 * k & 1) << k;
    }
    return rows_[row] == '1' ? High : Low;
  }

  int inputs_;
  std::string rows_;
  std::vector<Value> known_;
};

// With the primitive that drives it.
struct Net {
  Function* function = nullptr;
  uint32_t inputs = 0;  // their values
  uint32_t rise_ps = 0, fall_ps = 0, due_ps = 0;
  uint32_t first_reader = 0, end_of_readers = 0;
  uint32_t data = 0;  // a flip-flop's net, which it reads only at the clock's edge
  uint32_t toggles = 0;
  float load_pf = 0;
  Kind kind = Pin;
  Value value = Unknown, coming = Unknown, last_instant = Unknown, last_clock = Unknown;
  bool waits = false;
};

class Circuit {
 public:
  std::vector<Net> nets;
  double switched_pf = 0;  // the load of every toggle so far

  void add(Net net, const std::string& rows, const std::vector<uint32_t>& inputs) {
    uint32_t own = nets.size();
    if (net.kind == Table) {
      net.function = &functions_.try_emplace(rows, inputs.size(), rows).first->second;
    }
    if (net.kind == FlipFlop) net.data = inputs[0];
    for (uint32_t k = net.kind == FlipFlop; k < inputs.size(); k++) {
      net.inputs |= Unknown << 2 * k;
      if (inputs[k] >= wiring_.size()) wiring_.resize(inputs[k] + 1);
      wiring_[inputs[k]].push_back({own, 2 * k});
    }
    while (wheel_.size() <= std::max(net.rise_ps, net.fall_ps)) wheel_.resize(2 * wheel_.size());
    nets.push_back(net);
  }

  // Storage starts at 0, since an unknown state would spread through the logic that resets it.
  void start() {
    wiring_.resize(nets.size());
    for (uint32_t at = 0; at < nets.size(); at++) {
      nets[at].first_reader = readers_.size();
      readers_.insert(readers_.end(), wiring_[at].begin(), wiring_[at].end());
      nets[at].end_of_readers = readers_.size();
    }
    for (uint32_t at = 0; at < nets.size(); at++) {
      if (nets[at].kind == Table) wake(at);
      else if (nets[at].kind != Pin) set(at, Low);
    }
    settle();
  }

  void set(uint32_t at, Value value) {
    Net& net = nets[at];
    uint32_t change = net.value ^ value;
    if (!change) return;
    net.value = net.coming = value;
    changed_.push_back(at);
    for (uint32_t next = net.first_reader; next < net.end_of_readers; next++) {
      nets[readers_[next].net].inputs ^= change << readers_[next].shift;
      wake(readers_[next].net);
    }
  }

  // Until no net changes. The energy of a cycle does not depend on its length.
  void settle() {
    end_instant(0);
    while (!instants_ps_.empty()) {
      uint32_t now_ps = instants_ps_.top();
      instants_ps_.pop();
      for (uint32_t at : slot(now_ps)) {
        if (nets[at].due_ps == now_ps) set(at, nets[at].coming);
      }
      slot(now_ps).clear();
      end_instant(now_ps);
    }
  }

 private:
  struct Reader {
    uint32_t net, shift;
  };

  std::vector<uint32_t>& slot(uint32_t time_ps) { return wheel_[time_ps & (wheel_.size() - 1)]; }

  void wake(uint32_t at) {
    if (!nets[at].waits) waiting_.push_back(at);
    nets[at].waits = true;
  }

  // A net that comes back to its value within one instant has not toggled.
  void end_instant(uint32_t now_ps) {
    for (size_t next = 0; next < waiting_.size(); next++) evaluate(waiting_[next], now_ps);
    waiting_.clear();
    for (uint32_t at : changed_) {
      Net& net = nets[at];
      if (net.value == net.last_instant) continue;
      net.last_instant = net.value;
      net.toggles++;
      switched_pf += net.load_pf;
    }
    changed_.clear();
  }

  void evaluate(uint32_t at, uint32_t now_ps) {
    Net& net = nets[at];
    net.waits = false;
    Value result = net.kind == Table ? (*net.function)(net.inputs) : stored(net);
    if (result == net.coming) return;
    net.coming = result;
    if (result == net.value) return;
    uint32_t delay_ps = result == High ? net.rise_ps : net.fall_ps;
    if (!delay_ps) return set(at, result);
    net.due_ps = now_ps + delay_ps;
    if (slot(net.due_ps).empty()) instants_ps_.push(net.due_ps);
    slot(net.due_ps).push_back(at);
  }

  Value stored(Net& net) {
    auto input = [&](int k) { return Value(net.inputs >> 2 * k & 3); };
    Value clock = input(1), clear = input(2), preset = input(3);
    if (net.kind == Latch) return clock == Low ? input(0) : net.value;
    bool rises = net.last_clock == Low && clock != Low;
    net.last_clock = clock;
    if (clear == High) return Low;
    if (clear == Low && preset == High) return High;
    if (!rises) return net.value;
    return clock == High && clear == Low && preset == Low ? nets[net.data].value : Unknown;
  }

  std::map<std::string, Function> functions_;
  std::vector<std::vector<Reader>> wiring_;
  std::vector<Reader> readers_;
  std::vector<uint32_t> waiting_, changed_;
  std::vector<std::vector<uint32_t>> wheel_{1};  // by time, the nets that may change then
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> instants_ps_;
};
