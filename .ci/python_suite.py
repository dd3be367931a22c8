"""Runs a folder or a file of unittest's tests, and writes their results as TAP.

Usage: python_suite.py SUITE RESULTS
"""

import sys
import unittest
from pathlib import Path


class Result(unittest.TextTestResult):
    """unittest keeps every outcome but a pass."""

    passed: tuple[unittest.TestCase, ...] = ()

    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        self.passed += (test,)


def name(test: unittest.TestCase) -> str:
    """A test counts once, however many of its subtests fail."""
    return str(getattr(test, "test_case", test).id())


def lines(result: Result) -> list[str]:
    failed = [test for test, _ in result.failures + result.errors] + result.unexpectedSuccesses
    return [
        *(f"ok - {name(test)}" for test in result.passed),
        *(f"ok - {name(test)} # SKIP {' '.join(why.split())}" for test, why in result.skipped),
        *(f"not ok - {each}" for each in dict.fromkeys(map(name, failed))),
    ]


def main(suite: Path, results: Path) -> bool:
    folder, pattern = (suite, "test*.py") if suite.is_dir() else (suite.parent, suite.name)
    tests = unittest.defaultTestLoader.discover(str(folder), pattern)
    result = unittest.TextTestRunner(verbosity=2, resultclass=Result).run(tests)
    assert isinstance(result, Result)
    outcomes = lines(result)
    results.write_text("".join(f"{line}\n" for line in outcomes), errors="backslashreplace")
    return bool(outcomes) and result.wasSuccessful()


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]), Path(sys.argv[2])))
