"""Settings from flags, hipshift.json and compile_commands.json: each works, or gets a message with the cause."""

import json
import resource

from trees import BROKEN, PLAIN, TreeTest


class Settings(TreeTest):
    def setUp(self):
        super().setUp()
        self.write("src/k.cu", PLAIN)

    def test_an_unknown_gpu_is_refused_before_anything_is_removed(self):
        self.hipshift("src", "-o", "out", "--arch", "gfx90a:xnack+,gfx11-generic")
        for flags in [["--arch", "gfx492"], ["--only-for", "k.cu=gfx90A"], ["--arch", "gfx942:fast"]]:
            self.assertIn("not an AMD GPU", self.hipshift("src", "-o", "out", *flags, status=2).stderr)
        self.assertTrue(self.exists("out/k.hip"))

    def test_a_pattern_that_matches_nothing_is_reported(self):
        self.write("src/third_party/deep/x.cu", BROKEN)
        good = ["--exclude", "third_party", "--exclude", "third_party/deep/*.cu"]
        for source in ["src", "src/k.cu"]:
            self.assertEqual(self.findings("check", source, *good), [])
            report = self.report("check", source, *good, "--exclude", "thirdparty", "--only-for", "q.cu=gfx90a")
            self.assertEqual([(each["code"], each["subject"]) for each in report["findings"]],
                             [("unused-setting", "q.cu"), ("unused-setting", "thirdparty")])
        self.assertEqual(self.sources("check", "src", "--exclude", self.folder / "src/third_party"), ["k.cu"])

    def test_the_nearest_hipshift_json_above_applies(self):
        for name in ["noisy.cu", "old/x.cu", "slow.cu"]:
            self.write(f"src/sub/{name}", BROKEN)
        self.write("src/sub/slow.hip", "int fast;\n")
        self.write("src/hipshift.json", json.dumps({
            "torch": "2.6", "exclude": ["sub/old", "elsewhere"], "replace": {"sub/slow.cu": "sub/slow.hip"},
            "suppress": [{"code": "unmapped-name", "files": ["**/noisy.cu"]}, "texture"]}))
        report = self.report("src/sub", "-o", "out")
        self.assertEqual(([file["source"] for file in report["files"]], report["findings"], report["torch"]),
                         (["noisy.cu", "slow.hip"], [], "2.6"))
        self.assertEqual(self.findings("check", "src/sub", "-o", "out"), [])
        self.git("init", "--quiet", "src/sub")
        self.assertIn("old/x.cu", self.sources("check", "src/sub", status=1))

    def test_a_macro_can_be_undefined(self):
        self.write("src/k.cu", f"#ifdef FAST\n{BROKEN}#endif\n")
        self.write("src/hipshift.json", '{"define": ["FAST=1"]}')
        self.hipshift("check", "src", status=1)
        self.hipshift("check", "src", "-UFAST")
        self.hipshift("check", "src", "-U", "FAST", "-DFAST", status=1)

    def database_settings(self, *commands):
        self.write("compile_commands.json", json.dumps([
            {"directory": str(self.folder), "file": "src/k.cu", "id": 7, "command": command} for command in commands]))
        settings = json.loads(self.hipshift("src", "-p", ".", "--show-settings").stdout)["settings"]
        return [settings.get(key, []) for key in ["include", "define", "undefine"]]

    def test_a_compile_database_is_read_as_its_compiler_reads_flags(self):
        self.write("more.rsp", "--include-path=e -DF")
        self.assertEqual(
            self.database_settings(r"ccache nvcc -Ia,b --include-path c --define-macro A=1,B=2 '-DC=x\,y' -DD -UD "
                                   "--undefine-macro=E -optf more.rsp src/k.cu"),
            [["../a", "../b", "../c", "../e"], ["A=1", "B=2", "C=x,y", "F"], ["D", "E"]])
        self.assertEqual(self.database_settings("g++ -Ia,b -DA=1,2 -DB src/k.cu", "g++ -DA=1,2 src/k.cu"),
                         [["../a,b"], ["A=1,2"], []])

    def test_the_virtual_device_is_the_oldest_from_sm_80_on_that_the_build_allows(self):
        def device(*flags, options=()):
            self.database_settings(*(f"nvcc {each} src/k.cu" for each in flags))
            shown = self.hipshift("src", "-p", ".", *options, "--show-settings").stdout
            return json.loads(shown)["settings"]["cuda-arch"]

        self.assertEqual(device("-gencode code=sm_90a --generate-code=arch=compute_89,code=sm_89"), 89)
        self.assertEqual(device("-arch=sm_80", "-arch sm_86", "-arch=native"), 86)
        self.assertEqual(device("-gencode arch=compute_70,code=sm_70 -gencode arch=compute_90,code=sm_90"), 80)
        self.assertEqual(device("-arch=sm_90", options=["--cuda-arch", "80"]), 80)

    def test_a_string_that_a_backslash_byte_leaves_open_is_reported(self):
        self.write("src/k.cu", f'{PLAIN}void g() {{ puts("表"); cudaFree(0); puts("cudaFree"); }}\n'.encode("shift_jis"))
        self.assertIn("a string on line 2 has no end", self.hipshift("src", "-o", "out", status=1).stderr)
        self.write("src/k.cu", '/* "表" */ const char* s = "表示 é\\"";\n'.encode("shift_jis", "replace"))
        self.assertEqual(self.findings("src", "-o", "out"), [])

    def test_running_out_of_memory_names_the_file(self):
        self.write("src/table.h", "int table[] = {" + "1," * (15 << 20) + "};\n")

        def limit():
            resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))

        self.assertRegex(self.hipshift("src", "-o", "out", "-j1", status=2, preexec_fn=limit).stderr,
                         "out of memory.*table.h")


class Untrusted(TreeTest):
    def assert_inert(self, result):
        text = result.stdout + result.stderr
        self.assertIn("notice", text)
        self.assertNotRegex(text, r"(?m)^\s*::|##\[|[\x1b\x9b]")

    def test_text_from_the_tree_cannot_give_commands(self):
        self.write("src/k.cu", PLAIN)
        text = "\n::notice::x\n\x1b[2J\x9b2J##[error]"
        for config in [{text: 1}, {"arch": text}, {"exclude": [text]}, {"mappings": [text]}]:
            self.write("src/hipshift.json", json.dumps(config))
            self.assert_inert(self.hipshift("check", "src", status=None))
        (self.folder / "src/hipshift.json").unlink()
        self.write("src/::notice::x.cu", f"/* \x1b\x9b ##[error] */ {BROKEN}")
        self.assert_inert(self.hipshift("check", ".", status=1, cwd=self.folder / "src"))

    def test_settings_in_the_tree_name_no_file_outside_it(self):
        self.write("src/k.cu", PLAIN)
        self.write("outside.json", '{"version": 1, "library": "Mine", "entries": []}')
        (self.folder / "src/link.json").symlink_to("../outside.json")
        for config in [{"mappings": ["../outside.json"]}, {"replace": {"k.cu": "../outside.json"}},
                       {"mappings": ["link.json"]}, {"mappings": [str(self.folder / "outside.json")]}]:
            self.write("src/hipshift.json", json.dumps(config))
            self.assertIn("lies outside", self.hipshift("check", "src", status=2).stderr)
        self.hipshift("src", "-o", "out", "--mappings", "outside.json")
        (self.folder / "src/hipshift.json").unlink()
        self.assertIn("lies outside", self.hipshift("check", "src", "-o", "out", status=2).stderr)
        self.git("init", "--quiet")
        self.hipshift("check", "src", "-o", "out")
