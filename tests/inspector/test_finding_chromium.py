"""Which browser the suite takes, on pretended machines."""

import os
import unittest
from unittest import mock

from browser import BROWSERS, find_chromium


def found_among(*programs, ci=""):
    with (
        mock.patch("shutil.which", lambda name: name if name in programs else None),
        mock.patch.dict(os.environ, CI=ci),
    ):
        return find_chromium()


class FindingChromium(unittest.TestCase):
    def test_a_snaps_driver_is_left_to_find_its_own_browser(self):
        snap = ("chromium", "chromium.chromedriver", "chromedriver")
        self.assertEqual(found_among(*snap), ("chromium.chromedriver", None))

    def test_any_other_driver_is_given_one(self):
        for program in BROWSERS:
            self.assertEqual(found_among(program, "chromedriver"), ("chromedriver", program))

    def test_without_both_it_is_skipped_but_not_in_ci(self):
        for program in ("chromium", "chromedriver"):
            self.assertRaisesRegex(unittest.SkipTest, "not installed", found_among, program)
            self.assertRaises(AssertionError, found_among, program, ci="true")
