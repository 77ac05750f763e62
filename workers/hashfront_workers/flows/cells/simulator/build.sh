set -e
icarus=$(dirname "$(command -v iverilog)")
g++ -std=c++17 -O2 -shared -fPIC -fvisibility-inlines-hidden -fno-semantic-interposition -s \
  -I"$icarus/../include" extension.cpp -o extension.vpi
