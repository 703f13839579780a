#!/usr/bin/env bash
# Brings the Chinese translation, or the copy of it that is named, up to date with the sources. New texts are added as
# unfinished, and texts that are gone are dropped.
set -euo pipefail
target=$(realpath "${1:-$(dirname "$0")/../resources/translations/npuscope_zh_CN.ts}")
cd "$(dirname "$0")/.."
lupdate=("${LUPDATE:-/usr/lib/qt6/bin/lupdate}" -silent -locations none -no-obsolete -target-language zh_CN)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

quietly() {
    "$@" 2> "$scratch/log" || { cat "$scratch/log" >&2; exit 1; }
}

quietly "${lupdate[@]}" -I . -tr-function-alias translate=qtTranslate,tr+=translate,tr+=markForTranslation,tr+=translatePlural -extensions cpp,h core widgets app/gui \
    -ts "$scratch/found.ts"
# lupdate loses track of Tr's namespace in nested calls, and in functions that return a type of std.
sed -i -E 's#<name>(Tr)?</name>#<name>npuscope::Tr</name>#' "$scratch/found.ts"
quietly "${lupdate[@]}" -disable-heuristic number -disable-heuristic similartext "$scratch/found.ts" -ts "$target"
