#!/usr/bin/env bash
# Installs what is missing, builds, and opens the window on the given paths, or else on a sample.
# With no display, it exports the three views instead.
# Usage: run.sh [PATH...]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

"$root/packaging/install-packages.sh" build
(cd "$root" && cmake --preset release --log-level=WARNING && cmake --build --preset release --target npuscope) >&2
npuscope=$root/build/release/bin/npuscope
(($# > 0)) || set -- "$root/resources/samples/synthetic_72_cores/tilefwk_prof_data.json"

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    exec "$npuscope" "$@"
fi

echo "There is no display, so the three views are exported:" >&2
mkdir -p "$root/build/views"
for view in gantt graph cost; do
    # Status 1 is a finding in the input, such as a deadlock; the picture is still written.
    "$npuscope" export "$@" --view "$view" -o "$root/build/views/$view.png" || (($? == 1))
    echo "$root/build/views/$view.png"
done
