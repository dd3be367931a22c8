"""Checks that includes run one way, and that the store's arithmetic is the same everywhere.

Usage, from the root of the tree: layers.py FILES
"""

import graphlib
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# Lowest first. `store` by itself is the files directly in it, which are all that the server sees.
STORE = [
    "store/base",
    "store/names",
    "store/english",
    "store/rules",
    "store/world",
    "store/codec",
    "store/mind",
    "store/engine",
    "store/language",
    "store/disk",
    "store",
]
SERVER = ["server/service", "server/methods", "server/transport", "server/daemon"]
MAY_INCLUDE = {
    "common": ["common"],
    "proto": ["common", "proto"],
    "client": ["common", "proto", "client"],
    **{layer: ["common", *STORE[: i + 1]] for i, layer in enumerate(STORE)},
    **{layer: ["common", "proto", "store", *SERVER[: i + 1]] for i, layer in enumerate(SERVER)},
}
LIBRARY_USERS = {"sqlite3.h": ["store/disk"], "uv.h": ["server/transport", "server/daemon"]}

# Each libm rounds these in its own way, which would give another machine another digest.
INEXACT_CALL = re.compile(
    r"(?<![\w.])(?<!->)((?:__builtin_)?(?:exp(?:2|10|m1)?|log(?:2|10|1p)?|pow|cbrt|hypot"
    r"|a?(?:sin|cos|tan)h?|atan2|sincos|erfc?|[lt]?gamma|[jy][01n])[fl]?)\s*\("
)
INCLUDE = re.compile(r'^[ \t]*#\s*include\s*["<](.+?)[">]', re.MULTILINE)
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL
)


def layer_of(path: Path) -> str:
    depth = 2 if path.parts[0] in ("store", "server") else 1
    return "/".join(path.parent.parts[:depth])


def place(path: Path, match: re.Match[str]) -> str:
    line = match.string.count("\n", 0, match.start()) + 1
    return f"{path}:{line}"


def includes(path: Path) -> Iterator[tuple[str, Path]]:
    """Where each one stands, and what it names: from the root, if that is a file of ours."""
    for match in INCLUDE.finditer(path.read_text()):
        beside = path.parent / match[1]
        yield place(path, match), Path(os.path.normpath(beside if beside.exists() else match[1]))


def wrong_includes(path: Path) -> Iterator[str]:
    layer = layer_of(path)
    if layer not in MAY_INCLUDE:
        yield f"{path}: {layer} is not among the layers in .ci/layers.py"
        return
    for where, header in includes(path):
        if header.exists() and layer_of(header) not in MAY_INCLUDE[layer]:
            yield f"{where}: {layer} may not include {header}"
        users = LIBRARY_USERS.get(str(header), [layer])
        if layer not in users:
            yield f"{where}: {header} is only for {' and '.join(users)}"


def inexact_calls(path: Path) -> Iterator[str]:
    code = COMMENT_OR_LITERAL.sub(lambda match: "\n" * match[0].count("\n"), path.read_text())
    for match in INEXACT_CALL.finditer(code):
        yield f"{place(path, match)}: {match[1]}() differs between machines; see exponential.h"


def circles(paths: list[Path]) -> Iterator[str]:
    """A source file and its header count as one."""
    included_by = defaultdict(list)
    for path in paths:
        for header in {header.with_suffix("") for _, header in includes(path) if header.exists()}:
            if header != path.with_suffix(""):
                included_by[header].append(path.with_suffix(""))
    try:
        graphlib.TopologicalSorter(dict(sorted(included_by.items()))).prepare()
    except graphlib.CycleError as error:
        yield f"a circle of includes: {' -> '.join(map(str, error.args[1]))}"


def problems(paths: list[Path]) -> Iterator[str]:
    for path in paths:
        yield from wrong_includes(path)
        if path.parts[0] in ("common", "store"):
            yield from inexact_calls(path)
    yield from circles([path for path in paths if path.parts[0] == "client"])


if __name__ == "__main__":
    sys.exit("\n".join(problems([Path(name) for name in sys.argv[1:]])) or None)
