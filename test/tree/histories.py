#!/usr/bin/env python3
"""Plays random histories of edits and commands on a small tree. After each command no user's file is lost, and the
output and the findings are those of a fresh run.

    PYTHONPATH=test test/tree/histories.py [FIRST-SEED] [COUNT]
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support import HIPSHIFT
from trees import ENVIRONMENT, contents, killed_at_write

UNITS = ["src/main.cu", "src/a/one.cu", "src/a/same.cu", "src/b/two.cu", "src/b/same.cu"]
HEADERS = ["src/top.h", "src/a/util.h", "src/b/util.h", "src/vendor/late.h", "far.h"]
INCLUDES = ["util.h", "top.h", "a/util.h", "vendor/late.h", "../far.h", "../../far.h"]
FOLDERS = ["src", "src", "src", "src/a", "src/b"]
OUTS = ["out", "out", "out", "src/hip"]
OPTIONS = [[], [], [], ["--cuda-arch", "75"], ["--exclude", "vendor"], ["--exclude", "a"], ["-DFAST"], ["-UFAST"],
           ["--warp", "native"], ["--arch", "gfx1100"]]
HEADER_LINES = [
    "int plain{n};",
    "inline void sync{n}() {{ cudaDeviceSynchronize(); }}",
    "__device__ inline int last{n}(int x) {{ return __shfl_sync(~0u, x, warpSize - 1); }}",
    '#define OP(op, x) asm volatile("" op ".s32 %0, %0, 1;" : "+r"(x))',
    "#define FAST",
    "__global__ void big();\ntemplate <int KB> void launch() {{\n"
    "  cudaFuncSetAttribute(big, cudaFuncAttributeMaxDynamicSharedMemorySize, KB * 1024);\n}}",
]
UNIT_LINES = [
    "void free{n}() {{ cudaFree(0); }}",
    "__global__ void lane{n}(int* p) {{ *p = warpSize; }}",
    "__global__ void arch{n}(int* p) {{\n#if __CUDA_ARCH__ >= 800\n  *p = 1;\n#endif\n}}",
    '__device__ void group{n}() {{ asm volatile("wgmma.fence.sync.aligned;"); }}',
    "#ifdef FAST\nvoid odd{n}() {{ cudaFrobnicate(); }}\n#endif",
    '__device__ void add{n}(int x) {{ OP("add", x); }}',
    '__device__ void sub{n}(int x) {{ OP("sub", x); }}',
    "void small{n}() {{ launch<32>(); }}",
    "void large{n}() {{ launch<96>(); }}",
]


def is_bookkeeping(name):
    return re.search(r"(^|/)\.hipshift-|\.hipshift-tmp$", name) is not None


def is_compat(name):
    return "hipshift/" in name


def within(name, folder):
    return f"{name}/".startswith(f"{folder}/")


@dataclass
class Output:
    sources: list  # several, if they all gave these bytes
    text: bytes

    @property
    def source(self):
        return self.sources[0] if len(self.sources) == 1 else "several"


class History:
    def __init__(self, seed, folder):
        self.random = random.Random(seed)
        self.world, self.twin = folder / "world", folder / "twin"
        self.log = []
        self.written = {}  # what hipshift was seen to write, by path
        self.usual = None
        for name in UNITS + HEADERS[:3]:
            self.edit(name)

    def play(self, steps):
        actions = [self.edit] * 4 + [self.delete, self.rename, self.meddle] + [self.mirror] * 6 + [
            self.name_output, self.rewrite, self.look]
        for _ in range(steps):
            self.random.choice(actions)()

    def require(self, condition, complaint):
        assert condition, "\n".join([*self.log, complaint])

    def existing(self, names):
        return [name for name in names if (self.world / name).exists()]

    def put(self, name, text):
        self.log.append(f"write {name}: {text!r}")
        (self.world / name).parent.mkdir(parents=True, exist_ok=True)
        (self.world / name).write_bytes(text)

    # What a user does.

    def edit(self, name=None):
        name = name or self.random.choice(UNITS + HEADERS)
        lines = [f'#include "{path}"' for path in self.random.sample(INCLUDES, self.random.randint(0, 2))]
        lines += self.random.sample(UNIT_LINES if name in UNITS else HEADER_LINES, self.random.randint(1, 2))
        text = "#pragma once\n" * (name in HEADERS) + "".join(
            line.format(n=self.random.randint(1, 2)) + "\n" for line in lines)
        self.put(name, text.encode())

    def delete(self):
        if names := self.existing(UNITS + HEADERS + ["src/a", "src/b"]):
            name = self.random.choice(names)
            self.log.append(f"delete {name}")
            (Path.unlink if "." in name else shutil.rmtree)(self.world / name)

    def rename(self):
        old, new = self.random.sample(self.random.choice([UNITS, HEADERS, ["src/a", "src/b"]]), 2)
        if self.existing([old, new]) == [old] and (self.world / new).parent.exists():
            self.log.append(f"rename {old} to {new}")
            (self.world / old).rename(self.world / new)

    def meddle(self):
        """Edits an output, or puts a file where one may come; perhaps one with the very bytes of that output."""
        name = self.random.choice([name for name in self.written if not is_compat(name)] + ["out/util.h", "out/top.h"])
        copied = self.existing(["src/top.h", "src/a/util.h"])
        copies = copied and not self.existing([name]) and self.random.random() < 0.7
        if copies:
            self.written.pop(name, None)
        self.put(name, (self.world / self.random.choice(copied)).read_bytes() if copies else b"// mine\n")

    # What hipshift does.

    def run(self, words, folder=None, environment=ENVIRONMENT):
        result = subprocess.run([HIPSHIFT, *words, "-q"], cwd=folder or self.world, capture_output=True,
                                env=environment)
        if folder is None:
            self.log.append(f"hipshift {' '.join(words)}: {environment.get('KILL_AT_RENAME', '')} {result.returncode}")
        self.require(result.returncode in (0, 1, -9), result.stderr.decode())
        return result

    def report(self, words, folder=None):
        return json.loads(self.run([*words, "--format", "json"], folder).stdout)

    def copy_world(self, without):
        shutil.rmtree(self.twin, ignore_errors=True)
        shutil.copytree(self.world, self.twin, ignore=lambda folder, names: [
            name for name in names if Path(folder, name) in (self.world / without, self.world / "out")])

    def choose_mirror(self):
        """Mostly the last command again, as people do."""
        if self.usual is None or self.random.random() < 0.4 or not self.existing(self.usual[:1]):
            source = self.random.choice(self.existing(FOLDERS + UNITS[:2] + UNITS[3:4]))
            options = self.random.choice(OPTIONS) + ["--with-includes"] * (self.random.random() < 0.2)
            self.usual = [source, "-o", self.random.choice(OUTS), *options]
        return self.usual

    def mirror(self):
        words = self.choose_mirror()
        requested, out = words[0], words[2]
        before = contents(self.world)
        self.copy_world(without=out)
        fresh = self.report(words, self.twin)
        root = Path(fresh["root"]).relative_to(self.twin)
        sources = {f"{out}/{file['output']}": str(root / file["source"]) for file in fresh["files"]}
        if self.random.random() < 0.2:
            self.run(words, environment=killed_at_write(self.random.randint(1, 12)))
            self.judge_changes(before, requested, sources)
            return
        report = self.report(words)
        after = self.judge_changes(before, requested, sources)

        conflicts = [each for each in report["findings"] if each["code"] == "output-conflict"]
        self.require([each for each in report["findings"] if each not in conflicts] == fresh["findings"],
                     f"findings differ: {report['findings']}\nfresh: {fresh['findings']}")
        refused = {f"{out}/{each['subject']}" for each in conflicts}
        expected = {f"{out}/{name}": text for name, text in contents(self.twin / out).items()}
        for name, text in expected.items():
            self.require(is_bookkeeping(name) or name in refused or after.get(name) == text, f"{name} is not fresh")
        for name, output in self.written.items():
            if not within(name, out) or after.get(name) != output.text:
                continue
            if sources.get(name) == output.source:
                self.require(name not in refused, f"{name} was refused, though it is this command's own")
            elif output.source in sources.values() or within(output.source, requested) and "--exclude" not in words:
                self.require(name in expected or name in refused, f"{name} is left over")
        if not any(each["severity"] == "error" for each in conflicts) and report["files"] and not refused:
            stale = [each for each in self.report(["check", *words])["findings"]
                     if each["code"] == "stale-output" and each["severity"] == "error"]
            self.require(not stale, f"check finds {stale}")

    def name_output(self):
        if units := self.existing(UNITS):
            unit = self.random.choice(units)
            name = self.random.choice(["named/x.hip", unit.replace(".cu", "_port.hip")])
            before, expected = contents(self.world), self.run([unit], self.world).stdout
            report = self.report([unit, "-o", name])
            after = self.judge_changes(before, unit, {name: unit}, may_remove=False)
            self.require(after[name] == expected or "output-conflict" in str(report), f"{name} is not fresh")
            self.written.pop(name, None)  # from here on it is the user's, or is replaced by name

    def rewrite(self):
        """In steps or in one go, the tree ends the same."""
        before = contents(self.world)
        self.copy_world(without="out")
        words = ["--in-place", *self.random.choice(OPTIONS[:4])]
        fresh = self.report(["src", *words], self.twin)
        if self.random.random() < 0.5:
            self.run(["src", *words], environment=killed_at_write(self.random.randint(1, 30)))
        for _ in range(2):
            report = self.report(["src", *words])
            after = contents(self.world)
            self.require(all(name in after for name in before if not is_bookkeeping(name)), "a file is gone")
            for name, text in contents(self.twin).items():
                self.require(is_bookkeeping(name) or after.get(name) == text, f"{name} is not fresh")
            errors = [{(each["file"], each["code"]) for each in one["findings"] if each["severity"] == "error"}
                      for one in (report, fresh)]
            self.require(errors[0] == errors[1], f"errors differ: {errors}")
        if self.random.random() < 0.7:
            self.log.append("restore the sources")
            for name in self.existing(UNITS + HEADERS):
                (self.world / name).write_bytes(before[name])

    def look(self):
        before = contents(self.world)
        self.run(["src", "--diff"])
        self.require(contents(self.world) == before, "--diff changed a file")

    def judge_changes(self, before, requested, sources, may_remove=True):
        """Every file that changed or went was this command's to change. Returns the files as they are now."""
        after = contents(self.world)
        for name, text in before.items():
            if after.get(name) == text or is_bookkeeping(name) or is_compat(name):
                continue
            old = self.written.get(name)
            if not may_remove:
                self.require(name in sources and name in after and text != b"// mine\n", f"{name} is lost")
                continue
            self.require(old is not None and old.text == text, f"{name} was the user's")
            is_covered = any(within(source, requested) or source in sources.values() for source in old.sources)
            self.require(is_covered or name.endswith(".h"), f"{name} was the output of {old.sources}")
        for name, text in after.items():
            if is_bookkeeping(name) or is_compat(name):
                continue
            if before.get(name) != text:
                self.require(name in sources, f"{name} is no output of this command")
                self.written[name] = Output([sources[name]], text)
            elif name in sources and name in self.written and sources[name] not in self.written[name].sources:
                self.written[name].sources.append(sources[name])
            elif name not in sources and name in self.written and not within(self.written[name].source, requested):
                self.require_includes_stay(name, before, after, sources)
        self.written = {name: output for name, output in self.written.items() if name in after}
        return after

    def require_includes_stay(self, name, before, after, sources):
        if self.written[name].text != after[name] or self.written[name].source in sources.values():
            return
        out = next(folder for folder in OUTS if within(name, folder))
        for angled, quoted in re.findall(r'#include (?:<(hipshift/.*)>|"([^./]*\.h)")', after[name].decode()):
            path = f"{out}/{angled}" if angled else str(Path(name).parent / quoted)
            came_with_it = angled or path in self.written and (
                Path(self.written[path].source).parent == Path(self.written[name].source).parent)
            self.require(not came_with_it or path in after or path not in before, f"{name} has lost {path}")


def play(seed, steps=12):
    with tempfile.TemporaryDirectory(prefix="hipshift-test-") as folder:
        History(seed, Path(folder).resolve()).play(steps)


def main(first=0, count=2000):
    failures = 0
    for seed in range(first, first + count):
        try:
            play(seed)
        except AssertionError as error:
            failures += 1
            print(f"--- seed {seed}\n{error}", flush=True)
    print(f"{count - failures} of {count} histories passed")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
