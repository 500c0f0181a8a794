"""The compat header that converts between CUDA's numbers and the members of ROCm's enumerations."""

import json
import sys

from support import HIPCXX, OLDER_HIPCXX, ROOT, ScratchTest

sys.path.insert(0, str(ROOT / "tool/propose_mappings"))
import number_tables  # noqa: E402

DOCUMENTS = {path.stem: json.loads(path.read_text()) for path in sorted(ROOT.glob("mappings/*.json"))}
KNOWN = {entry["cuda"]: entry for document in DOCUMENTS.values() for entry in document.get("entries", [])}


class Numbers(ScratchTest):
    def test_the_header_follows_the_mappings(self):
        self.assertEqual(number_tables.HEADER.read_text(), number_tables.text(KNOWN))

    def test_each_number_gives_its_member_in_every_rocm(self):
        header = number_tables.HEADER.read_text()
        includes, checks = ["hipshift/runtime/numbers.h"], []
        for path in sorted(ROOT.glob("mappings/numbers/*.json")):
            includes += DOCUMENTS[path.stem]["verifyWith"]
            checks += [f"static_assert(HIPSHIFT_ROCM_NUMBER({enum['hip']}, {number}) == {member});"
                       for enum in json.loads(path.read_text()) for number, name in enum["moved"].items()
                       if f" {number}, E::{(member := KNOWN.get(name, {}).get('hip'))}" in header]
        self.assertGreater(len(checks), 200)
        self.write("all.hip", "\n".join([*(f"#include <{name}>" for name in dict.fromkeys(includes)), *checks]))
        for compiler in (HIPCXX, OLDER_HIPCXX):
            self.execute(compiler, "--offload-arch=gfx942", "--cuda-host-only", "-fsyntax-only", "-DHIPBLAS_V2",
                         f"-I{ROOT / 'lib/compat'}", "all.hip")
