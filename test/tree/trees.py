"""What the tests of whole trees share."""

import functools
import json
import os
import subprocess
import tempfile
from pathlib import Path

from support import ScratchTest

INPUTS = Path(__file__).resolve().parent / "inputs"
MANIFEST = ".hipshift-manifest.json"
ENVIRONMENT = dict(os.environ, GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")

PLAIN = "void f() { cudaFree(0); }\n"
WARP = "__global__ void k(int* p) { *p = __shfl_sync(~0u, *p, warpSize - 1); }\n"
GUARDED = "__global__ void k(int* p) {\n#if __CUDA_ARCH__ >= 800\n  *p = 1;\n#endif\n  p[1] = 2;\n}\n"
BROKEN = "void f() { cudaFrobnicate(); }\n"


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@functools.cache
def _killer():
    folder = tempfile.TemporaryDirectory(prefix="hipshift-test-")
    subprocess.run(["cc", "-shared", "-fPIC", INPUTS / "kill_at_rename.c", "-o", f"{folder.name}/kill.so"], check=True)
    return folder


def killed_at_write(number):
    """The environment of a run that dies just before it puts its Nth file in place."""
    return dict(ENVIRONMENT, LD_PRELOAD=f"{_killer().name}/kill.so", KILL_AT_RENAME=str(number),
                ASAN_OPTIONS="verify_asan_link_order=0")


class TreeTest(ScratchTest):
    def report(self, *arguments, status=0):
        return json.loads(self.hipshift(*arguments, "--format", "json", status=status, env=ENVIRONMENT).stdout)

    def findings(self, *arguments, status=0):
        return [f"{each['file']} {each['severity']} {each['code']}"
                for each in self.report(*arguments, status=status)["findings"]]

    def sources(self, *arguments, status=0):
        return [file["source"] for file in self.report(*arguments, status=status)["files"]]

    def contents(self, name):
        return contents(self.folder / name)

    def outputs(self, name):
        return {path: text for path, text in self.contents(name).items() if not path.endswith(MANIFEST)}

    def exists(self, name):
        return (self.folder / name).exists()

    def git(self, *arguments):
        return self.execute("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments,
                            env=ENVIRONMENT)

    def commit(self):
        self.git("init", "--quiet")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "Change")
