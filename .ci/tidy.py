"""Runs clang-tidy on every core, with the checks of .clang-tidy.

Usage: tidy.py BUILD ANALYSER_NODES FILES

The analyser takes one file at a time, so that its budget goes as far in each. The other checks
spend most of their time in headers, so they take many files joined into one. If they find
anything there, they go through those files one by one, and only that result counts.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

BATCH_FILES = 32
Flags = tuple[str, ...]


def run(*words: str | Path) -> str:
    """Gives nothing if the program succeeds, and otherwise what it printed."""
    done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.stdout + f"{words[0]} exited with {done.returncode}\n" if done.returncode else ""


def flags_by_file(build: Path) -> dict[Path, Flags]:
    commands = json.loads((build / "compile_commands.json").read_text())
    # Each is: COMPILER FLAGS -o OBJECT -c FILE
    return {
        Path(each["file"]).resolve(): (*shlex.split(each["command"])[1:-4],) for each in commands
    }


@dataclass
class Tidy:
    build: Path
    nodes: str
    matchers: list[str]  # every check that is not the analyser's

    def analyse(self, file: Path, flags: Flags) -> str:
        checks = "--checks=" + ",".join(f"-{check}" for check in self.matchers)
        budget = ("-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={self.nodes}")
        return run("clang-tidy", "--quiet", checks, file, "--", *flags, *budget)

    def match(self, file: Path, flags: Flags) -> str:
        return run("clang-tidy", "--quiet", "--checks=-clang-analyzer-*", file, "--", *flags)

    def match_together(self, files: list[Path], flags: Flags) -> str:
        if len(files) > 1:
            with tempfile.NamedTemporaryFile("w", suffix=".c", dir=self.build) as joined:
                joined.writelines(f'#line 1 "{file}"\n{file.read_text()}\n' for file in files)
                joined.flush()
                # Two files may use one private name. The later one goes into another batch.
                errors = run("clang", *flags, "-fsyntax-only", "-ferror-limit=0", joined.name)
                blamed = re.findall(
                    r"^(?:In file included from )?(.+?):[\d:]+(?: error|$)", errors, re.M
                )
                later = [file for file in files if str(file) in blamed]
                if 0 < len(later) < len(files):
                    rest = [file for file in files if file not in later]
                    return self.match_together(rest, flags) + self.match_together(later, flags)
                if not errors and not self.match(Path(joined.name), flags):
                    return ""
        return "".join(self.match(file, flags) for file in files)


def main(build: Path, nodes: str, files: list[Path]) -> bool:
    flags = flags_by_file(build)
    alike = defaultdict(list)
    for file in files:
        if file not in flags:
            sys.exit(f"{file} is not part of any target")
        alike[flags[file]].append(file)
    listing = ["clang-tidy", "--list-checks", "--checks=-clang-analyzer-*"]
    tidy = Tidy(build, nodes, subprocess.check_output(listing, text=True).partition(":")[2].split())

    # The longest jobs go first, so that no core is left waiting at the end.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        jobs = [
            pool.submit(tidy.match_together, group[start : start + BATCH_FILES], shared)
            for shared, group in alike.items()
            for start in range(0, len(group), BATCH_FILES)
        ]
        for file in sorted(files, key=os.path.getsize, reverse=True):
            jobs.append(pool.submit(tidy.analyse, file, flags[file]))
        for job in jobs:
            print(job.result(), end="", flush=True)
    return not any(job.result() for job in jobs)


if __name__ == "__main__":
    sources = [Path(name).resolve() for name in sys.argv[3:]]
    sys.exit(not main(Path(sys.argv[1]), sys.argv[2], sources))
