"""The wheel, installed outside the checkout. It is made from the finished build, or named in HIPSHIFT_TEST_WHEEL."""

import functools
import http.server
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
from pathlib import Path

import support
from support import ROOT

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "HIPSHIFT_EXECUTABLE")}
ENVIRONMENT |= {"PYTHONDONTWRITEBYTECODE": "1", "HIPSHIFT_SDK": str(support.SDK)}
CLEAN = "__global__ void k(int* p) { *p = 1; }\n"
BLOCKED = '__global__ void k() { asm("wgmma.fence.sync.aligned;"); }\n'


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class InstalledTest(support.ScratchTest):
    """One installation serves all tests. The action's script makes it, with venv and pip, from a URL."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="hipshift-test-")
        cls.addClassCleanup(scratch.cleanup)
        home = Path(scratch.name).resolve()
        if given := os.environ.get("HIPSHIFT_TEST_WHEEL"):
            shutil.copy(given, home)
        else:
            subprocess.run([*PIP, "wheel", "--quiet", "--no-index", "--config-settings", f"build-dir={support.BUILD}",
                            "--wheel-dir", home, ROOT], env=ENVIRONMENT, check=True)
        (wheel,) = home.glob("*.whl")

        cls.environment = ENVIRONMENT | {"XDG_CACHE_HOME": str(home / "a cache"), "no_proxy": "127.0.0.1"}
        # The server is gone after this, so the later uses of the URL show that it is fetched only once.
        with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=home)) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            cls.url = f"http://127.0.0.1:{server.server_port}/{wheel.name}"
            printed = subprocess.check_output([ROOT / "tool/action/install-wheel", cls.url], env=cls.environment)
            server.shutdown()
        cls.prefix = Path(os.fsdecode(printed.strip())).parents[1]

    def outside(self, *command, status=0, **variables):
        return self.execute(*command, status=status, env=self.environment | variables)

    def activated(self, *command):
        return self.outside(*command, PATH=f"{self.prefix}/bin:{os.environ['PATH']}")

    def test_it_translates_and_runs_cases(self):
        for name, *libraries in ["nvrtc-warp-sum", "-lnvrtc"], ["sig-gemmex-compute-type", "-lcublas"]:
            case = Path(shutil.copytree(ROOT / "test/cases" / name, self.folder / name))
            printed = self.activated("hipshift", "run", "--simulate", case / "case.cu", *libraries).stdout
            self.assertEqual(printed, (case / "expected.txt").read_text())

    def test_the_simulator_exports_only_hips_names(self):
        for name in "libhipshift_sim.so", "libhipshift_sim_blas.so":
            symbols = self.execute("nm", "-Dj", "--defined-only", self.prefix / "lib/hipshift" / name).stdout.split()
            self.assertEqual({symbol.lstrip("_")[:3] for symbol in symbols}, {"hip"})

    def test_the_helper_finds_the_command_off_the_path(self):
        script = "import hipshift.command as it; print(it.__file__, it.executable(), sep='\\n')"
        module, command = self.outside(self.prefix / "bin/python", "-c", script).stdout.splitlines()
        self.assertIn("/site-packages/hipshift/", module)
        self.assertEqual(command, f"{self.prefix}/bin/hipshift")

    def test_cmake_finds_the_package_through_the_path(self):
        self.write("CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.25)
            project(user NONE)
            find_package(hipshift REQUIRED)
            get_target_property(command hipshift::hipshift IMPORTED_LOCATION)
            message(STATUS "Using ${command}")
            """)
        self.assertIn(f"Using {self.prefix}/bin/hipshift\n", self.activated("cmake", "-B", "out").stdout)

    def test_its_scripts_can_be_run(self):
        self.write("a.cu", "int main() { return cudaDeviceSynchronize(); }\n")
        self.assertIn("hipDeviceSync", self.outside(self.prefix / "share/hipshift/legacy/hipify-perl", "a.cu").stdout)
        self.assertEqual(self.activated("hipshift", "sdk").stdout, f"ROCm is in {support.SDK}/rocm\n")
        self.assertIn("Cuda compilation tools", self.activated("hipshift", "exec", "--", "nvcc", "--version").stdout)

    def test_the_hook(self):
        hook = ROOT / "tool/action/hook"
        self.write("clean/a.cu", CLEAN)
        self.write("blocked/a.cu", BLOCKED)
        self.outside(hook, "--wheel", self.url, "clean")
        self.assertIn("wgmma", self.outside(hook, "blocked", f"--wheel={self.url}", status=1).stdout)
        self.activated(hook, "clean")
        self.assertIn("neither a wheel's file nor a URL", self.outside(hook, "--wheel", "a.whl", status=2).stderr)

    def test_the_action_with_a_version_of_rocm(self):
        inputs = {"INPUT_WHEEL": self.url, "INPUT_ROCM": "6.4", "INPUT_COMPILE": "true"}
        printed = self.outside(ROOT / "tool/action/prepare", **inputs).stdout
        outputs = dict(line.split("=", 1) for line in printed.splitlines())
        self.assertEqual(outputs, {"executable": f"{self.prefix}/bin/hipshift",
                                   "rocm-path": f"{support.OLDER_SDK}/rocm"})
        self.assertIn("not both", self.outside(ROOT / "tool/action/prepare", status=2, INPUT_EXECUTABLE="hipshift",
                                               **inputs).stderr)

        inputs |= {"INPUT_EXECUTABLE": outputs["executable"], "INPUT_ROCM_PATH": outputs["rocm-path"]}
        self.write("a.cu", CLEAN + 'static_assert(HIP_VERSION_MAJOR == 7, "an older ROCm");\n')
        self.assertIn("an older ROCm", self.outside(ROOT / "tool/action/check", status=1, **inputs).stdout)
        tests = self.outside(ROOT / "tool/action/test", INPUT_TESTS="echo $ROCM_PATH", **inputs)
        self.assertEqual(tests.stdout, outputs["rocm-path"] + "\n")


class SourceTest(support.ScratchTest):
    def test_a_source_archive_without_llvm_gives_the_cure(self):
        script = "import wheel_backend; print(wheel_backend.build_sdist('.'))"
        made = self.execute(sys.executable, "-c", script, env=ENVIRONMENT | {"PYTHONPATH": str(ROOT / "tool/build")})
        archive = self.folder / made.stdout.strip()
        with tarfile.open(archive) as opened:
            self.assertIn(archive.name.replace(".tar.gz", "/PKG-INFO"), opened.getnames())
        result = self.execute(*PIP, "wheel", "--no-index", archive, status=1,
                              env=ENVIRONMENT | {"CMAKE_ARGS": "-DCMAKE_DISABLE_FIND_PACKAGE_LLVM=ON"})
        self.assertRegex(result.stderr, r"(?s)LLVM\s+22.*tool/setup/install")
