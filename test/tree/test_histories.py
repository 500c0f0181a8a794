"""A quick slice of histories.py."""

import unittest

import histories


class Histories(unittest.TestCase):
    def test_no_file_is_lost_and_every_run_equals_a_fresh_one(self):
        for seed in range(30):
            with self.subTest(seed=seed):
                histories.play(seed)
