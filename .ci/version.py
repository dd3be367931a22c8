"""Copies the version from CMakeLists.txt, and the licence, to the files that cannot read them."""

import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NUMBER = r"\d+\.\d+\.\d+"
IMAGE = r"\bhearsay(?:-sample-game)?:"
NPM = r'"name": "(?:hearsay-client|com\.hearsay\.client)",\s+"version": "'

# What stands just before the version in each file.
LEADS = {
    "client/sdk/csharp/Hearsay/package.json": NPM,
    "client/sdk/node/package-lock.json": NPM,
    "client/sdk/node/package.json": NPM,
    "client/sdk/python/pyproject.toml": r'\nversion = "',
    "docs/deploy.md": IMAGE,
    "docs/deploy/compose.yaml": IMAGE,
    "docs/deploy/kubernetes/kustomization.yaml": r"name: hearsay\S*\n +newTag: ",
}
LICENCES = [
    "client/sdk/csharp/Hearsay/LICENSE.md",
    "client/sdk/node/LICENSE",
    "client/sdk/python/LICENSE",
]


def version() -> str:
    return str(re.findall(rf"hearsay VERSION ({NUMBER})", (ROOT / "CMakeLists.txt").read_text())[0])


def due_texts() -> Iterator[tuple[Path, str]]:
    for name, lead in LEADS.items():
        text, count = re.subn(f"({lead}){NUMBER}", rf"\g<1>{version()}", (ROOT / name).read_text())
        if count == 0:
            raise LookupError(f"{name} has no version where .ci/version.py looks for it")
        yield ROOT / name, text
    for name in LICENCES:
        yield ROOT / name, (ROOT / "LICENSE").read_text()


if __name__ == "__main__":
    for path, due in due_texts():
        path.write_text(due)
    print(version())
