#!/usr/bin/env bash
# Takes the pictures in docs/screenshots again, from the real window on a virtual display. It needs a release build, and
# the Debian packages xvfb, xdotool and imagemagick.
set -euo pipefail
cd "$(dirname "$0")/.."
[[ ${1:-} == --on-display ]] || exec xvfb-run --auto-servernum --server-args="-screen 0 1500x940x24" tests/screenshots.sh --on-display

scratch=$(mktemp -d)
program=
trap '[[ -z $program ]] || kill "$program"; rm -r "$scratch"' EXIT

# Usage: open LANGUAGE SAMPLE
open() {
    local home
    home=$(mktemp -d -p "$scratch")
    LC_ALL=C.UTF-8 LANGUAGE=$1 XDG_CONFIG_HOME=$home XDG_RUNTIME_DIR=$home build/release/bin/npuscope "resources/samples/$2" &
    program=$!
    window=$(xdotool search --sync --onlyvisible --name "$2" | head -n1)
    xdotool windowfocus --sync "$window"
    sleep 2
}

press() {
    xdotool key --delay 500 "$@"
}

# Runs the command that the palette finds for these words.
run() {
    press ctrl+k
    xdotool windowfocus --sync "$(xdotool search --sync --onlyvisible --name '^Commands$')"
    xdotool type "$1"
    press Return
    xdotool windowfocus --sync "$window"
}

# Usage: shoot NAME [HEIGHT]
shoot() {
    xdotool mousemove 0 0 sleep 2
    import -window "$window" png:- | convert - -crop "x${2:-940}+0+0" +repage -strip +dither -colors 255 "png8:docs/screenshots/$1.png"
    kill "$program"
    wait "$program" || true
    program=
}

mkdir -p docs/screenshots
open en synthetic_72_cores
press c
shoot timeline

open zh_CN synthetic_72_cores
press ctrl+3
shoot chinese

open en synthetic_matmul
press period
shoot cost

open en synthetic_graph
run "go to streams"
press F11
shoot graph 310

open en synthetic_collective
run "go to findings"
press Return
shoot collective
