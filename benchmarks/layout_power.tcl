
# Follows a layout's own script. Each line of pins.tsv has a cell, its pin, the pin's toggles in a
# cycle and the share of the time in which it is high.
foreach instance [get_cells *] {
  set cells([string map {\\ {}} [get_full_name $instance]]) $instance
}
set file [open pins.tsv]
while {[gets $file line] >= 0} {
  lassign [split $line \t] name pin toggles high
  set_power_activity -pins [$cells($name) find_pin $pin] -density [expr {$toggles / $::period_ns}] -duty $high
}
close $file
report_power -format json -digits 6 > power.json
write_lines period.txt [list $::period_ns]
