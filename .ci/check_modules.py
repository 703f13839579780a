#!/usr/bin/env python3
"""Checks that each module includes only the modules in its USES list. It needs a configured release build."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODULE_LIST = ROOT / "build" / "release" / "modules.txt"


def find_violations(module: str, used_modules: list[str]) -> list[str]:
    allowed_prefixes = tuple(f"{directory}/" for directory in (module, *used_modules))
    return [
        f"{path.relative_to(ROOT)} includes {header}, whose module is not in the USES list of {module}"
        for path in sorted((ROOT / module).rglob("*"))
        if path.suffix in (".cpp", ".h")
        for header in re.findall(r'^#include "((?:app|core|tests|widgets)/.+)"', path.read_text(), re.MULTILINE)
        if not header.startswith(allowed_prefixes)
    ]


def main() -> int:
    modules = [line.split() for line in MODULE_LIST.read_text().splitlines()]
    violations = [violation for module, *used in modules for violation in find_violations(module, used)]
    for violation in violations:
        print(violation)
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())
