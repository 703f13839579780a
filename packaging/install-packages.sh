#!/usr/bin/env bash
# Installs whichever packages are missing from the named sections of debian-packages.txt.
# Usage: install-packages.sh build [test] [sanitize] [package] [lint]
set -euo pipefail

wanted=$(awk -v sections=" $* " '
    /^\[/ { chosen = index(sections, " " substr($0, 2, length($0) - 2) " "); next }
    chosen && /^[a-z0-9]/' "$(dirname "$0")/debian-packages.txt")

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. The build needs the equivalents of:" $wanted >&2
    exit 0
fi

missing=()
for package in $wanted; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing missing packages: ${missing[*]}" >&2
# One unreachable third-party source must not stop an install from Debian's own.
"${as_root[@]}" apt-get update -qq >&2 || true
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
