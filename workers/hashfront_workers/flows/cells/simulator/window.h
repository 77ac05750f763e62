// What the nets do in a stretch of cycles: their toggles, and their values in some of the cycles.
#pragma once

#include <cstdio>
#include <random>
#include <utility>

#include "circuit.h"

class Window {
 public:
  static constexpr size_t Samples = 128;

  // Call it before each rising edge, with whether the cycle that begins is in the window.
  void before_edge(Circuit& circuit, bool inside) {
    if (was_inside_) sample(circuit);
    if (inside != was_inside_) {
      toggles_.clear();
      for (Net& net : circuit.nets) toggles_.push_back(std::exchange(net.toggles, 0));
    }
    was_inside_ = inside;
  }

  // A count for each net, in 32 bits. Then the samples, each with a digit for each net.
  void write(std::FILE* file) const {
    std::fwrite(toggles_.data(), sizeof(uint32_t), toggles_.size(), file);
    for (const std::string& digits : samples_) std::fputs(digits.c_str(), file);
  }

 private:
  // Drawn at random, since any fixed stride would meet the same rounds of some core.
  void sample(const Circuit& circuit) {
    size_t place = cycles_ < Samples ? cycles_ : random_() % (cycles_ + 1);
    cycles_++;
    if (place >= Samples) return;
    samples_.resize(std::min(cycles_, Samples));
    samples_[place].clear();
    for (const Net& net : circuit.nets) samples_[place] += "01x"[net.value];
  }

  bool was_inside_ = false;
  size_t cycles_ = 0;
  std::mt19937_64 random_;
  std::vector<uint32_t> toggles_;
  std::vector<std::string> samples_;
};
