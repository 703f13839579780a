#!/usr/bin/env python3
"""Checks the format and lints the C++ sources and the scripts. It needs a release build.

clang-tidy sees the translation units that the build compiles. One that has passed is skipped until its flags, the
settings or any project file that it includes change.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
BUILD_DIRECTORY = ROOT / "build" / "release"
CACHE_DIRECTORY = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "npuscope-lint"
SETTINGS = (ROOT / ".clang-tidy", ROOT / "tests" / ".clang-tidy")
SOURCE_DIRECTORIES = ("app", "core", "widgets", "tests")
# These predate the checks of scripts.
EXEMPT_SCRIPTS = ("packaging/*.sh", "tests/screenshots.sh", "tests/fixtures/make_*.py", "tests/fuzz/*.py")


@dataclass(frozen=True)
class TranslationUnit:
    path: Path
    flags: tuple[str, ...]
    precompiled_header: str | None


def capture_output(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True).stdout


def run_check(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT).returncode == 0


@functools.cache
def get_standard_library_flags(compiler: str) -> list[str]:
    """Clang must read the standard library of the GCC that builds, not the system's older one."""
    listing = capture_output(compiler, "-xc++", "-E", "-v", os.devnull)
    directories = re.findall(r"^ (\S*/c\+\+\S*)$", listing, re.MULTILINE)
    return ["-nostdinc++", *(f"-isystem{directory}" for directory in directories)]


def parse_compile_command(entry: dict[str, str]) -> TranslationUnit:
    """Keeps the definitions and include paths."""
    words = shlex.split(entry["command"])
    flags = ["-fPIC", *get_standard_library_flags(words[0])]
    for word, following in zip(words, words[1:]):
        if word.startswith(("-D", "-I", "-std=")):
            flags.append(word)
        elif word == "-isystem":
            flags.append(word + following)
    header = re.search(r"-include (\S+cmake_pch\.hxx)", entry["command"])
    return TranslationUnit(Path(entry["file"]).resolve(), tuple(flags), header[1] if header else None)


@functools.cache
def list_project_includes(path: Path) -> frozenset[Path]:
    """Returns `path`, unless it is generated, and the project's files that it includes, directly or not."""
    included = [ROOT / name for name in re.findall(r'^#include "(.+\.(?:h|cpp))"', path.read_text(), re.MULTILINE)]
    own = frozenset() if path.is_relative_to(BUILD_DIRECTORY) else frozenset({path})
    return own.union(*(list_project_includes(file.resolve()) for file in included if file.exists()))


@functools.cache
def read_settings() -> bytes:
    version = capture_output("clang-tidy-22", "--version").split("Host CPU")[0]
    return version.encode() + b"".join(path.read_bytes() for path in SETTINGS)


def get_cache_entry(unit: TranslationUnit) -> Path:
    digest = hashlib.sha256(read_settings() + " ".join(unit.flags).replace(str(ROOT), "").encode())
    for path in sorted(list_project_includes(unit.path)):
        digest.update(bytes(path.relative_to(ROOT)) + path.read_bytes())
    return CACHE_DIRECTORY / digest.hexdigest()


def list_translation_units() -> list[TranslationUnit]:
    entries = json.loads((BUILD_DIRECTORY / "compile_commands.json").read_text())
    units = {unit.path: unit for unit in map(parse_compile_command, entries)}.values()
    return [unit for unit in units if "Unity" in unit.path.parts or not unit.path.is_relative_to(BUILD_DIRECTORY)]


def precompile_headers(units: list[TranslationUnit], directory: str) -> dict[TranslationUnit, list[str]]:
    """Clang cannot read GCC's precompiled header, and one of its own halves the time for each test."""
    groups = defaultdict(list)
    for unit in units:
        if unit.precompiled_header:
            groups[unit.precompiled_header, unit.flags].append(unit)
    extra_flags = {}
    for index, ((header, flags), group) in enumerate(groups.items()):
        output = os.path.join(directory, f"{index}.pch")
        capture_output("clang++-22", "-xc++-header", "-fpch-instantiate-templates", *flags, header, "-o", output)
        extra_flags.update({unit: ["-include-pch", output] for unit in group})
    return extra_flags


def run_clang_tidy(unit: TranslationUnit, extra_flags: list[str]) -> bool:
    cache_entry = get_cache_entry(unit)
    # A unity source lies in the build directory, which need not be below the settings.
    settings = [f"--config-file={SETTINGS[0]}"] if "Unity" in unit.path.parts else []
    command = ["clang-tidy-22", "--quiet", *settings, str(unit.path), "--", *unit.flags, *extra_flags]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    cache_entry.touch()
    return True


def lint_sources() -> bool:
    CACHE_DIRECTORY.mkdir(parents=True, exist_ok=True)
    units = [unit for unit in list_translation_units() if not get_cache_entry(unit).exists()]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool, TemporaryDirectory() as directory:
        extra_flags = precompile_headers(units, directory)
        failure_count = list(pool.map(lambda unit: run_clang_tidy(unit, extra_flags.get(unit, [])), units)).count(False)
    print(f"clang-tidy: {failure_count} of {len(units)} changed translation units failed")
    return failure_count == 0


def list_files(directories: tuple[str, ...], *suffixes: str) -> list[Path]:
    paths = (path for directory in directories for path in (ROOT / directory).rglob("*") if path.suffix in suffixes)
    return sorted(path for path in paths if not any(path.match(pattern) for pattern in EXEMPT_SCRIPTS))


def main() -> int:
    script_directories = (".ci", "packaging", *SOURCE_DIRECTORIES)
    python_files = list_files(script_directories, ".py")
    results = [
        run_check("clang-format-22", "--dry-run", "--Werror", *list_files(SOURCE_DIRECTORIES, ".cpp", ".h")),
        run_check("flake8", "--max-line-length=120", *python_files),
        run_check("mypy", "--strict", f"--cache-dir={os.devnull}", *python_files),
        run_check("shellcheck", ".ci/run", *list_files(script_directories, ".sh")),
        lint_sources(),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
