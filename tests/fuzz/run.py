#!/usr/bin/env python3
"""Fuzzes each target, and replays what it found under AddressSanitizer. See docs/hardening.md.

What it learns is kept in build/fuzz/learnt, so that a later run goes on from there. Exits with 1 after any fault.
"""

import argparse
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from material import MATERIAL

ROOT = Path(__file__).resolve().parents[2]
FUZZER = ROOT / "build/fuzz/bin/npuscope-fuzz"
REPLAYER = ROOT / "build/asan/bin/npuscope-fuzz"
WORK = ROOT / "build/fuzz/learnt"
CORPUS = ROOT / os.environ.get("NPUSCOPE_CORPUS", "../shared/corpus")
LONGEST_CUT = 3000
STAGES = ("parser", "product", "replay")
# An edge in a library's template, or in one more inlined copy of a helper, guides the search but is no new branch.
NEW_BRANCH = re.compile(r"NEW_PC: .*(/core/\S+)$", re.MULTILINE)
LIMITS = ["-timeout=20", "-rss_limit_mb=2048"]


def matches(folder: Path, patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns.split() for path in folder.glob(pattern))


def cuts_of(path: Path) -> list[bytes]:
    """Its start; and of a table, also its header with rows from all over it."""
    whole = path.read_bytes()
    header, *rows = whole.splitlines(keepends=True)
    stride = len(whole) // LONGEST_CUT + 1
    samples = [header + b"".join(rows[first::stride]) for first in range(min(stride, 20)) if path.suffix == ".csv"]
    return [text[:LONGEST_CUT] for text in (whole, *samples)]


def prepare(target: str, seeds: Path, dictionary: Path) -> None:
    parser, public, more = MATERIAL[target]
    subprocess.run([FUZZER, f"--target={target}", f"--seeds={seeds}"], check=True)
    for number, path in enumerate(matches(CORPUS, public)):
        for part, cut in enumerate(cuts_of(path)):
            (seeds / f"public{number}-{part}").write_bytes(cut[: cut.rfind(b"\n") + 1] or cut)
    text = "".join(path.read_text() for path in matches(ROOT / "core", f"{parser} {more}"))
    words = {"\\x0a~~~~\\x0a", *re.findall(r'"([\w\[][\w .:,=()\[\]-]{1,30})"', text, re.ASCII)}
    dictionary.write_text("".join(f'"{word}"\n' for word in sorted(words)))


@cache
def sources_of_edges() -> list[set[str]]:
    """For each edge of the fuzzer, its file and those that it was inlined into."""
    addresses = subprocess.run([FUZZER, "--list-edges"], stdout=subprocess.PIPE, check=True).stdout
    places = subprocess.run(["llvm-symbolizer", f"--obj={FUZZER}", "--functions=none"], input=addresses,
                            stdout=subprocess.PIPE, check=True).stdout.decode()
    return [set(re.findall(r"core/(.+?):", frames)) for frames in places.split("\n\n")[:-1]]


def write_parser_edges(target: str, path: Path) -> None:
    own = {str(source.relative_to(ROOT / "core")) for source in matches(ROOT / "core", MATERIAL[target].parser)}
    path.write_bytes(bytes(0 if own.isdisjoint(sources) else 255 for sources in sources_of_edges()))


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as name:
        yield Path(name)


def start(command: list[str | Path], log: Path, scratch: Path) -> subprocess.Popen[bytes]:
    environment = {**os.environ, "TMPDIR": str(scratch), "UBSAN_OPTIONS": "print_stacktrace=1"}
    with log.open("w") as output:
        return subprocess.Popen(command, stderr=output, env=environment)


def report(target: str, stage: str, figures: str, process: subprocess.Popen[bytes], ending: str, log: Path) -> bool:
    ending = ending if process.wait() == 0 else f"FAULT, see {log.relative_to(ROOT)}"
    print(f"{target:16}{stage:8}{figures:33}  {ending}", flush=True)
    return process.returncode == 0


def search(target: str, stage: str, quiet: float, most: float) -> bool:
    """Times are CPU seconds, so that a busy machine does not cut a run short."""
    log = WORK / target / f"{stage}.log"
    with scratch_folder() as scratch:
        (scratch / "seeds").mkdir()
        prepare(target, scratch / "seeds", scratch / "dictionary")
        write_parser_edges(target, scratch / "edges")
        inputs = [f"--parser-edges={scratch}/edges"] if stage == "parser" else [WORK / target / "product"]
        # The entropic schedule and the shrinking of inputs would each take more time than the targets do.
        process = start([FUZZER, f"--target={target}", *inputs, WORK / target / "parser", scratch / "seeds", *LIMITS,
                         f"-dict={scratch}/dictionary", "-entropic=0", "-len_control=0", "-mutate_depth=3", "-reduce_inputs=0", "-reload=0", "-print_funcs=0", "-print_pcs=1",
                         "-print_final_stats=1", f"-artifact_prefix={WORK / target}/"], log, scratch)
        ending, found, used, grew_at = "", 0, 0.0, 0.0
        while not ending:
            try:
                process.wait(1)
                break
            except subprocess.TimeoutExpired:
                before, used = used, cpu_seconds(process.pid)
            text = log.read_text(errors="replace")
            if "ALARM" in text and used == before:
                process.kill()  # libFuzzer's report of a timeout can deadlock.
            latest = len(set(NEW_BRANCH.findall(text)))
            if latest > found or "INITED" not in text:
                found, grew_at = latest, used
            if used - grew_at >= quiet or used >= most:
                ending = "levelled off" if used - grew_at >= quiet else "out of time"
                process.send_signal(signal.SIGUSR1)  # libFuzzer's graceful exit
        process.wait()
    text = log.read_text(errors="replace")
    runs, edges = (int(["0", *re.findall(pattern, text)][-1]) for pattern in (r"executed_units: (\d+)", r"cov: (\d+)"))
    figures = f"{runs:>11,}{edges:>8,}{used:>7.0f}{used - grew_at:>7.0f}"
    return report(target, stage, figures, process, ending, log)


def replay(target: str) -> bool:
    log = WORK / target / "replay.log"
    names = [path.relative_to(ROOT) for path in matches(WORK / target, "parser/* product/*")]
    if not names:
        sys.exit(f"{target} has no inputs to replay; run its parser stage first")
    with scratch_folder() as scratch:
        process = start([REPLAYER, f"--target={target}", *LIMITS, *names], log, scratch)
        return report(target, "replay", f"{len(names):>11,}", process, "clean", log)


def build() -> None:
    subprocess.run(["packaging/install-packages.sh", "build", "test", "sanitize"], check=True)
    for preset in ("fuzz", "asan"):
        subprocess.run(["cmake", "--preset", preset, "--log-level=WARNING"], check=True)
        subprocess.run(["cmake", "--build", "--preset", preset, "--target", "npuscope-fuzz"], check=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help="default: all")
    parser.add_argument("--stage", choices=STAGES, action="append", help="default: all, in turn")
    parser.add_argument("--quiet", type=float, default=60, help="CPU seconds with no new branch that end a search")
    parser.add_argument("--most", type=float, default=1800, help="CPU seconds that end it anyway")
    parser.add_argument("--no-build", action="store_true")
    options = parser.parse_args()
    os.chdir(ROOT)
    if not options.no_build:
        build()
    known = subprocess.run([FUZZER], stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    if unknown := set(options.targets) - set(known):
        parser.error(f"no target is named {', '.join(unknown)}; there are: {' '.join(known)}")
    print(f"{'target':16}{'stage':8}{'runs':>11}{'edges':>8}{'CPU s':>7}{'quiet':>7}  ending", flush=True)
    is_clean = True
    for target in options.targets or known:
        for stage in ("parser", "product"):
            (WORK / target / stage).mkdir(parents=True, exist_ok=True)
        for stage in options.stage or STAGES:
            is_clean &= replay(target) if stage == "replay" else search(target, stage, options.quiet, options.most)
    return 0 if is_clean else 1


if __name__ == "__main__":
    sys.exit(main())
