"""The compat headers meet in any order, so none may take a macro that another leaves defined."""

import collections
import re
import unittest

from support import ROOT


class MacrosTest(unittest.TestCase):
    def test_a_passing_macro_has_no_lasting_namesake(self):
        passing, lasting = collections.defaultdict(set), collections.defaultdict(set)
        for header in (ROOT / "lib/compat").rglob("*.h"):
            text = header.read_text()
            removed = set(re.findall(r"^#undef (HIPSHIFT_\w+)", text, re.MULTILINE))
            for name in re.findall(r"^#define (HIPSHIFT_\w+)", text, re.MULTILINE):
                (passing if name in removed else lasting)[name].add(header.name)
        self.assertTrue(passing and lasting)
        self.assertEqual({name: passing[name] | lasting[name] for name in passing.keys() & lasting.keys()}, {})
