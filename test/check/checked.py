"""What the tests of `hipshift check` share."""

import json
import os

from support import SDK, ScratchTest

CLEAN = "__global__ void fill(int* out) { *out = 1; }\n"
WGMMA = '__device__ void fence() { asm volatile("wgmma.fence.sync.aligned;"); }\n'
UNMAPPED = "void steer(int handle) { cudaGraphSetConditional(handle, 1); }\n"


class CheckTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.environment = dict(os.environ, HIPSHIFT_SDK=str(SDK), XDG_CACHE_HOME=str(self.folder / "cache"),
                                GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")

    def check(self, *arguments, status):
        return self.hipshift("check", "src", *arguments, status=status, env=self.environment)

    def report(self, *arguments, status):
        return json.loads(self.check("--format", "json", *arguments, status=status).stdout)

    def findings(self, *arguments, status):
        report = self.report(*arguments, status=status)
        return [f"{each['file']}:{each['line']} {each['code']}" for each in report["findings"]]

    def git(self, *arguments):
        return self.execute("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments,
                            env=self.environment)

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "Change")

    def append(self, name, text):
        self.write(name, self.read(name) + text)
