#!/usr/bin/env bash
# Installs what is missing, builds, and writes build/npuscope_VERSION_ARCH.deb.
set -euo pipefail
cd "$(dirname "$0")/.."

packaging/install-packages.sh build package
cmake --preset release --log-level=WARNING
cmake --build --preset release --target npuscope-installables
cpack --config build/release/CPackConfig.cmake -B build
