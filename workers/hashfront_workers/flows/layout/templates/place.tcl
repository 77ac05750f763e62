# The pins lie on a grid over the core, as a block's do inside a chip. However many there are, they
# need no edge of the die, and each is as near its cells as a port's register would be.
proc place_pins_over_core {} {
  set core [$::block getCoreArea]
  set tracks [$::block findTrackGrid [[ord::get_db_tech] findLayer {{ platform.pin_layer }}]]
  set spacing [expr {sqrt(double([$core dx]) * [$core dy] / (4 * [llength [$::block getBTerms]]))}]
  foreach axis {x y} lines [list [$tracks getGridX] [$tracks getGridY]] {
    set pitch [expr {[lindex $lines 1] - [lindex $lines 0]}]
    set step($axis) [ord::dbu_to_microns [expr {$pitch * max(3, min(8, int($spacing / $pitch)))}]]
    set first($axis) [ord::dbu_to_microns [lindex $lines [expr {[$core ${axis}Min] / $pitch + 2}]]]
    set last($axis) [ord::dbu_to_microns [$core ${axis}Max]]
  }
  define_pin_shape_pattern -layer {{ platform.pin_layer }} -x_step $step(x) -y_step $step(y) \
    -region [list $first(x) $first(y) $last(x) $last(y)] -size { {{- platform.pin_size_um | join(" ") -}} }
  set_io_pin_constraint -region up:* -pin_names *
  # The pin placer wants a place on the edge for each pin even so. It gets every track of every layer.
  foreach layer [[ord::get_db_tech] getLayers] {
    if {[$layer getRoutingLevel]} { lappend layers([$layer getDirection]) [$layer getName] }
  }
{% if detailed and not platform.stripes_on_pin_layer %}
  # It keeps clear of the power grid's stripes, but not of its vias. No router can mend that.
  set pin_layer [[ord::get_db_tech] findLayer {{ platform.pin_layer }}]
  foreach net [$::block getNets] {
    foreach box [concat {*}[lmap wire [$net getSWires] { $wire getWires }]] {
      if {![$box isVia]} { continue }
      set via [expr {[$box getBlockVia] eq "NULL" ? [$box getTechVia] : [$box getBlockVia]}]
      if {[$via getTopLayer] eq $pin_layer || [$via getBottomLayer] eq $pin_layer} {
        odb::dbObstruction_create $::block $pin_layer {*}[lmap side {xMin yMin xMax yMax} { $box $side }]
      }
    }
  }
{% endif %}
  place_pins -hor_layers $layers(HORIZONTAL) -ver_layers $layers(VERTICAL) \
    -min_distance 1 -min_distance_in_tracks -corner_avoidance 0
{% if detailed and not platform.stripes_on_pin_layer %}
  foreach fence [$::block getObstructions] { odb::dbObstruction_destroy $fence }
{% endif %}
}

# The effort is bounded by passes and never by time, so that a layout repeats. Its own buffering
# would leave chains of up to 20 buffers on paths that then become critical.
proc repair_setup {} {
  repair_timing -setup -skip_buffering -skip_last_gasp -repair_tns 100 -max_iterations 300 \
    -max_utilization 95 -verbose
}

# It can crash on cells that found no legal place. The check then names that cause instead.
proc shorten_wires {} {
  if {[catch improve_placement problem]} {
    check_placement
    error $problem
  }
}

proc legalize {} {
  detailed_placement
  estimate_parasitics -placement
}

{% if clock_target_mhz %}
constrain [expr {1000.0 / {{ clock_target_mhz }}}]
{% else %}
constrain $synthesized_ns
{% endif %}
# ABC built its buffer trees without knowing where the cells lie. Kept, they halve a wide design's Fmax.
remove_buffers
global_placement -skip_io -density [expr {min(1, [gpl::get_global_placement_uniform_density] + 0.02)}]
place_pins_over_core
estimate_parasitics -placement
repair_design
{% if hurried %}
rsz::fully_rebuffer NULL
{% endif %}
# Shortening the wires ignores timing and draws buffers away from their drivers, so the final buffers
# and the repair come after it.
detailed_placement
shorten_wires
estimate_parasitics -placement
{% if hurried %}
rsz::fully_rebuffer NULL
legalize
{% endif %}
{% if not clock_target_mhz %}
# With no clock target, the placed design sets its own.
constrain [expr {{ "{" }}{{ 0.95 if hurried else 2 }} * ($period_ns - [worst_slack -max])}]
{% endif %}
repair_setup
detailed_placement
optimize_mirroring
estimate_parasitics -placement
milestone

stage clock_tree
forget_gate_leads
spare_small_trees
clock_tree_synthesis -sink_clustering_enable -repair_clock_nets -dont_use_dummy_load \
  -root_buf {{ platform.clock_buffer }} -buf_list {{ platform.clock_buffer }}
set_propagated_clock [get_clocks clock]
legalize
align_ports
milestone
