#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test. It needs no display.
# Usage: test.sh [release|debug|asan|tsan] [CTEST-OPTION...]
set -euo pipefail
cd "$(dirname "$0")/.."
preset=${1:-release}

packaging/install-packages.sh build test
[[ $preset == release || $preset == debug ]] || packaging/install-packages.sh sanitize
cmake --preset "$preset" --log-level=WARNING -DNPUSCOPE_TESTS=ON
cmake --build --preset "$preset"
ctest --preset "$preset" --parallel "$(nproc)" "${@:2}"
