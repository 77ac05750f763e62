// placer PROBLEM PLACES SEED DEMAND ROOM
//
// Writes each group's row and place. DEMAND is the most wire per tile that routes easily.
// ROOM, usually 1, spreads the placement that much more each way.
#include "layout.h"
#include "moves.h"

// On average. Short wires make a denser placement faster, for as long as it routes.
constexpr double MostPinsInTile = 20;

class Annealer {
 public:
  Annealer(Design& design, uint64_t seed, double most_pins)
      : design_(design), random_(seed), sites_(design), timing_(design), room_(most_pins) {
    double pins = 0;
    for (const Cell& cell : design.cells) pins += cell.pins;
    least_room_ = 1.2 * pins / (design.xs.size() * design.ys.size());
    room_ = std::max(room_, least_room_);
    scatter(design, sites_, random_, std::max(pins / room_, design.cells.size() / 8.0));
    side_ = reach_ = std::max(4.0, std::sqrt(design.cells.size()));
  }

  // From hot to cold is 0 to 1. Gives the wire in the busiest window.
  double cool(double from, double to) {
    Wires wires(design_);
    Crowding crowding(design_, room_);
    Moves moves(design_, sites_, wires, crowding);
    // Rounded, so that the last bit of the library's logarithm moves nothing.
    const double warmth = std::round(100 * std::log(Hottest * side_ / Coldest)) / 100;
    double period_ps = 0;
    for (int step = from * Steps; step < to * Steps; ++step) {
      const double progress = step / (Steps - 1.0);
      period_ps = timing_.weigh(8 + 30 * progress, step ? 0.1 : 1);
      wires.weigh(timing_.weights, TimingShare);
      sweep(moves, Coldest * exponential(warmth * (1 - progress)));
    }
    const double demand = crowding.demand();
    printf("At %3.0f %%: %.0f tile lengths of wire, %.1f per tile at most, and about %.0f ps.\n",
           100 * to, wires.total(), demand, period_ps);
    return demand;
  }

  // Stretching makes wires longer by the factor, but gives them the square of it in tracks.
  // Thinning only the busiest part would not help: its wires mostly pass through.
  // False if that is not worth while, or the die is full.
  bool thin_out(double factor) {
    factor = std::min(factor, std::sqrt(room_ / least_room_));
    if (factor < 1.03) return false;
    room_ /= factor * factor;
    stretch(design_, sites_, random_, factor);
    return true;
  }

 private:
  static constexpr int Steps = 300;
  // Temperatures, in tile lengths of wire. The hottest is for each tile of the design's side.
  static constexpr double Hottest = 0.22, Coldest = 0.3;
  static constexpr double TimingShare = 0.3;

  void sweep(Moves& moves, double temperature) {
    const int turns = design_.groups.size() < 4000 ? 20 : 14;
    double kept = 0;
    for (int turn = 0; turn < turns; ++turn) {
      for (Group& group : design_.groups) {
        if (group.length <= 2) {
          kept += nudge(moves, group, temperature, reach_);
          continue;
        }
        // A carry chain has so many wires that it would freeze where it first fell.
        const double size = 1 + 0.1 * group.length;
        for (int n = size; n--;)
          nudge(moves, group, temperature * size, random_.below(4) ? 2 : reach_);
      }
    }
    // Moves are most use when about a quarter of them stay.
    reach_ = std::clamp(reach_ * (0.75 + kept / (turns * design_.groups.size())), 3.0, side_);
  }

  bool nudge(Moves& moves, Group& group, double temperature, double reach) {
    const int tiles = 1 + random_.below(reach), span = 2 * tiles + 1;
    const int row = group.row + random_.below(span) - tiles;
    const int column = group.place / Places + random_.below(span) - tiles;
    const int place = column * Places + random_.below(Places / group.alignment) * group.alignment;
    return moves.attempt(group, row, place, [&](float cost) {
      return cost <= 0 ||
             (cost < 12 * temperature && random_.share() < exponential(-cost / temperature));
    });
  }

  Design& design_;
  Random random_;
  Sites sites_;
  Timing timing_;
  double room_, least_room_;  // in pins per tile
  double side_, reach_;       // in tiles
};

int main(int, char** arguments) {
  Design design(fopen(arguments[1], "r"));
  const double room = atof(arguments[5]), easy_demand = atof(arguments[4]) / room;
  Annealer annealer(design, atoll(arguments[3]), MostPinsInTile / (room * room));
  // The shape has formed by then, and the wire will still shrink a little.
  annealer.thin_out(0.9 * annealer.cool(0, 0.35) / easy_demand);
  annealer.thin_out(0.97 * annealer.cool(0.35, 0.6) / easy_demand);
  double excess = annealer.cool(0.6, 1) / easy_demand;
  for (int again = 0; again < 2 && excess > 1.06 && annealer.thin_out(excess); ++again) {
    excess = annealer.cool(0.6, 1) / easy_demand;
  }
  FILE* places = fopen(arguments[2], "w");
  for (const Group& group : design.groups) fprintf(places, "%d %d\n", group.row, group.place);
  return fclose(places);
}
