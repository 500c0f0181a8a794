#!/usr/bin/env python3
"""Writes FOLDER/case.cu with the random CUDA programs of the seeds FIRST to FIRST+COUNT-1.

The unit prints a line for each program: its seed and a hash of each result. Given a seed as its argument, it runs only
that program and prints every thread's values.
"""

import argparse
from pathlib import Path

from generator.unit import unit_text


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("first", type=int, metavar="FIRST")
    parser.add_argument("count", type=int, metavar="COUNT")
    options = parser.parse_args()
    if options.first < 0 or options.count < 1:
        parser.error("FIRST must be at least 0, and COUNT at least 1")
    options.folder.mkdir(parents=True, exist_ok=True)
    (options.folder / "case.cu").write_text(unit_text(range(options.first, options.first + options.count)))


if __name__ == "__main__":
    main()
