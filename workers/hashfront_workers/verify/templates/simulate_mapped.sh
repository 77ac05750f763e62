set -e
iverilog -g2012 -s bench -o bench.vvp {{ options | join(" ") }} {{ sources | join(" ") }}
vvp -n {{ "-M. -mextension " if extended }}bench.vvp {{ "-fst " if fst }}{{ arguments | join(" ") }}
rm bench.vvp
