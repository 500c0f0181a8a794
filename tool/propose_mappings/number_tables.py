"""Writes the compat header that converts between CUDA's numbers and the members of ROCm's enumerations."""

import json
import pathlib
import re
import textwrap

from mapping_files import Entry

_ROOT = pathlib.Path(__file__).resolve().parents[2]
HEADER = _ROOT / "lib/compat/hipshift/runtime/number_tables.h"
_HEAD = """\
// Written by tool/propose_mappings from mappings/numbers/. Members are named through the template's parameter, so that
// no library need be included. See <hipshift/runtime/numbers.h>.
#pragma once

// clang-format off
namespace hipshift {
"""
_TAIL = "\n}  // namespace hipshift\n// clang-format on\n"


def _in_rocm(entry: Entry) -> str:
    """Empty unless every supported ROCm has the member."""
    if not entry.get("hip") or {"since", "rocm"} & entry.keys():
        return ""
    own = entry.get("include", "").startswith("hipshift/") and re.search(
        rf"#define {entry['hip']} \(\(\w+\)(\d+)\)", (_ROOT / "lib/compat" / entry["include"]).read_text())
    return own[1] if own else f"E::{entry['hip']}"


def text(known: dict[str, Entry]) -> str:
    tables: dict[str, dict[str, str]] = {}
    for path in sorted(_ROOT.glob("mappings/numbers/*.json")):
        for enum in json.loads(path.read_text()):
            # The runtime's statuses need no conversion.
            if enum["hip"] != "hipError_t":
                members = {number: _in_rocm(known.get(name, {})) for number, name in enum["moved"].items()}
                tables.setdefault(enum["hip"], {}).update({number: name for number, name in members.items() if name})
    parts = [_HEAD]
    for pairs in filter(None, tables.values()):
        mark = next(member for member in pairs.values() if member.startswith("E::"))
        lines = textwrap.wrap(" ".join(f"{number},~{member}," for number, member in pairs.items())[:-1], 100)
        body = "".join(f"\n    {line.replace('~', ' ')}" for line in lines)
        parts.append(f"\ntemplate <class E>\nstruct Numbers<E, decltype(void({mark}))> : NumberPairs<{body}> {{}};\n")
    return "".join([*parts, _TAIL])
