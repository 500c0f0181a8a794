#!/usr/bin/env python3
"""Times hipshift beside PyTorch's hipify and hipify-perl on any folder of CUDA sources.

    test/bench/translation.py FOLDER [--runs N] [--cpu] [--skip-perl-tree]

Every tool works on a fresh copy that holds the same source files. A time is the best wall time of the runs or,
with --cpu, the least processor time, which a busy machine changes little.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from support import HIPSHIFT, SDK, torch_flag_files  # noqa: E402

SUFFIXES = {".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".hpp"}
HIPIFY_PERL = SDK / "rocm/bin/hipify-perl"

# It aborts on a file that is not UTF-8, so such a file is skipped instead.
PYTORCH_HIPIFY = """
import sys
from torch_hipify import hipify_python as hipify
translate = hipify.preprocess_file_and_save_result
def forgiving(*arguments):
    try:
        translate(*arguments)
    except UnicodeDecodeError:
        pass
hipify.preprocess_file_and_save_result = forgiving
hipify.hipify(sys.argv[1], output_directory=sys.argv[1], includes=[sys.argv[1] + "/*"], is_pytorch_extension=True,
              show_progress=False)
"""


def time_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Bench:
    def __init__(self, scratch, runs, clock):
        self.scratch, self.runs, self.clock = scratch, runs, clock
        self.environment = {**os.environ, "PYTHONPATH": str(list(torch_flag_files().values())[-1].parent / "python")}

    def measure(self, command, prepare, runs=None):
        """The best time, and the peak memory in MB."""
        best, peak = float("inf"), 0
        for _ in range(runs or self.runs):
            prepare()
            start = self.clock()
            subprocess.run(command, env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            best = min(best, self.clock() - start)
        prepare()
        if command[0] == HIPSHIFT:
            result = subprocess.run(["/usr/bin/time", "-f", "%M %x", *command], capture_output=True)
            kilobytes, status = map(int, result.stderr.splitlines()[-1].split())
            if status > 1:
                sys.exit(result.stderr.decode(errors="replace"))
            peak = kilobytes / 1024
        return best, peak

    def hipshift(self, tree, again=False):
        output = self.scratch / "out"
        command = [HIPSHIFT, tree, "-o", output]
        if again:
            subprocess.run(command, stderr=subprocess.DEVNULL)
        return self.measure(command, lambda: again or shutil.rmtree(output, ignore_errors=True))

    def peers(self, tree, with_perl):
        copy = self.scratch / "copy"

        def fresh_copy():
            shutil.rmtree(copy, ignore_errors=True)
            shutil.copytree(tree, copy)

        commands = {"PyTorch": ([sys.executable, "-W", "ignore", "-c", PYTORCH_HIPIFY, copy], None)}
        if with_perl:
            files = [copy / path.relative_to(tree) for path in sources_in(tree)]
            commands["hipify-perl"] = (["perl", HIPIFY_PERL, "-quiet-warnings", "-inplace", *files],
                                       1 if len(files) > 1 else None)
        fresh_copy()
        subprocess.run(commands["PyTorch"][0], env=self.environment, check=True, capture_output=True)
        return {name: self.measure(command, fresh_copy, runs)[0] for name, (command, runs) in commands.items()}


def sources_in(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in SUFFIXES and path.is_file())


def copy_sources(folder, target):
    for path in sources_in(folder):
        (target / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target / path.relative_to(folder))
    return target


def one_file_tree(target, text):
    target.mkdir()
    (target / "one.cu").write_bytes(text)
    return target


def show(work, ours, peers):
    fastest = min(peers, key=peers.get)
    times = ", ".join(f"{name} {seconds:.3f} s" for name, seconds in peers.items())
    print(f"{work}: {ours[0]:.3f} s, {ours[1]:.0f} MB; {times}; "
          f"{peers[fastest] / ours[0]:.1f} times faster than {fastest}")


def show_growth(work, small, large):
    print(f"ten times {work}: {large[0] / small[0]:.1f} times the time, {small[1]:.0f} MB to {large[1]:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--skip-perl-tree", action="store_true", help="hipify-perl takes about a minute for 10 MB")
    parser.add_argument("--cpu", action="store_true", help="measure processor time")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        bench = Bench(scratch, arguments.runs, time_of_children if arguments.cpu else time.perf_counter)
        tree = copy_sources(arguments.folder, scratch / "tree")
        files = sources_in(tree)
        peers = bench.peers(tree, with_perl=not arguments.skip_perl_tree)
        whole = bench.hipshift(tree)
        show(f"{len(files)} files, {sum(path.stat().st_size for path in files) / 1e6:.1f} MB", whole, peers)
        show("the same again", bench.hipshift(tree, again=True), peers)

        text = min((path.read_bytes() for path in files if path.suffix == ".cu"),
                   key=lambda text: abs(text.count(b"\n") - 300))
        single = one_file_tree(scratch / "single", text)
        show("one file of %d lines" % text.count(b"\n"), bench.hipshift(single), bench.peers(single, with_perl=True))

        for index in range(10):
            copy_sources(tree, scratch / "ten" / str(index))
        show_growth("the tree", whole, bench.hipshift(scratch / "ten"))


if __name__ == "__main__":
    main()
