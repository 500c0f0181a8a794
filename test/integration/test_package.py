"""CPack's archive and .deb."""

import re

import support


class PackageTest(support.ScratchTest):
    def test_archive_and_deb(self):
        self.execute("cpack", "--config", support.BUILD / "CPackConfig.cmake", "-B", self.folder)
        (archive,), (deb,) = self.folder.glob("*.tar.gz"), self.folder.glob("*.deb")
        depends = self.execute("dpkg-deb", "--field", deb, "Depends").stdout
        self.assertRegex(depends, "python3.*libfmt")
        self.assertNotIn("libllvm", depends)
        self.execute("dpkg-deb", "--extract", deb, "a place")
        prefix = self.folder / "a place" / "usr"
        listed = self.execute("tar", "--list", "--file", archive).stdout
        for name in ("bin/hipshift", "bin/hipshift-sim-cxx", "lib/hipshift/libhipshift_sim.so",
                     "include/hipshift/warp.h", "lib/cmake/hipshift/hipshiftConfig.cmake",
                     "share/hipshift/mappings/runtime.json", "share/hipshift/python/pyproject.toml",
                     "share/man/man1/hipshift.1"):
            self.assertTrue((prefix / name).is_file(), name)
            self.assertIn(f"/{name}\n", listed)
        self.assertEqual({path.name for path in (prefix / "bin").iterdir()}, {"hipshift", "hipshift-sim-cxx"})

        self.write("a.cu", '#include <cstdio>\n__global__ void k() { printf("%d\\n", warpSize); }\n'
                           "int main() { k<<<1, 1>>>(); return cudaDeviceSynchronize(); }\n")
        self.assertEqual(self.execute(prefix / "bin/hipshift", "run", "--simulate", "a.cu").stdout, "32\n")
        self.assertEqual(self.execute(prefix / "bin/hipshift", "sdk").stdout, f"ROCm is in {support.SDK}/rocm\n")
        self.assertIn("hipDeviceSynchronize", self.execute(prefix / "share/hipshift/legacy/hipify-perl", "a.cu").stdout)


class DescriptionTest(support.ScratchTest):
    def setUp(self):
        super().setUp()
        self.described = support.BUILD / "package"
        rows = re.findall(r"^  (\S.*?)(?:  |$)", self.hipshift("--help").stdout, re.MULTILINE)
        self.flags = set(re.findall(r"--[a-z-]+", " ".join(rows)))
        self.assertLess({"--torch", "--only-for", "--in-place", "--cuda-version"}, self.flags)

    def complete(self, *words):
        script = 'source "$1"; shift; COMP_CWORD=$(($# - 1)); _hipshift hipshift "${@: -1}" "${@: -2:1}"; ' \
                 'echo "${COMPREPLY[*]}"'
        offered = self.execute("bash", "-c", script, "-", self.described / "hipshift", "hipshift", *words)
        return set(offered.stdout.split())

    def test_man_page(self):
        page = self.execute("groff", "-man", "-ww", "-Tascii", "-P-cbu", self.described / "hipshift.1")
        self.assertEqual(page.stderr, "")
        self.assertLessEqual(self.flags, set(re.findall(r"--[a-z-]+", page.stdout)))
        self.assertRegex(page.stdout, r"--cuda-version VERSION\n +the toolkit")

    def test_bash(self):
        self.write("main.cu", "")
        self.assertLessEqual(self.flags, self.complete("--"))
        self.assertEqual(self.complete("ma"), {"mappings", "main.cu"})
        self.assertEqual(self.complete("mappings", "v"), {"verify"})
        self.assertEqual(self.complete("src", "--warp", ""), {"auto", "32", "native"})

    def test_zsh(self):
        script = '_arguments() { print -rl -- "$@"; }; source "$1"'
        offered = self.execute("zsh", "-fc", script, "-", self.described / "_hipshift").stdout
        self.assertLessEqual(self.flags, set(re.findall(r"^\*(--[a-z-]+)\[", offered, re.MULTILINE)))
        self.assertRegex(offered, r"\*--warp\[.*\]:value:\(auto 32 native\)\n")
