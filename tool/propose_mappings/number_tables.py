"""Writes the compat header that converts between CUDA's numbers and the members of ROCm's enumerations."""

import json
import pathlib
import re
import textwrap

from mapping_files import Entry

_ROOT = pathlib.Path(__file__).resolve().parents[2]
HEADER = _ROOT / "lib/compat/hipshift/runtime/number_tables.h"
_HEAD = """\
// Written by tool/propose_mappings from mappings/numbers/. Each table gives P a value x, a member's number in CUDA and
// the member in ROCm, which it names with the prefix E. See <hipshift/runtime/numbers.h>.
#pragma once

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
"""
_TAIL = "// NOLINTEND(bugprone-macro-parentheses)\n// clang-format on\n"
_LACKING = "HIPSHIFT_LACKING"


def _in_rocm(entry: Entry) -> str:
    if not entry.get("hip"):
        return _LACKING
    own = entry.get("include", "").startswith("hipshift/") and re.search(
        rf"#define {entry['hip']} \(\(\w+\)(\d+)\)", (_ROOT / "lib/compat" / entry["include"]).read_text())
    member = own[1] if own else f"E {entry['hip']}"
    return f"HIPSHIFT_SINCE_{entry['since'].replace('.', '_')}({member})" if "since" in entry else member


def text(known: dict[str, Entry]) -> str:
    tables: dict[str, dict[str, str]] = {}
    for path in sorted(_ROOT.glob("mappings/numbers/*.json")):
        # The runtime's statuses need no conversion.
        for enum in (enum for enum in json.loads(path.read_text()) if enum["hip"] != "hipError_t"):
            table = tables.setdefault(enum["hip"], {})
            for number, name in enum["moved"].items():
                if table.get(number, _LACKING) == _LACKING:
                    table[number] = _in_rocm(known.get(name, {}))
    parts = [_HEAD]
    for name, table in tables.items():
        # A status that ROCm never returns is only compared with.
        pairs = [f"P(x, {number}, {member})" for number, member in table.items()
                 if member != _LACKING or "Status" not in name]
        if mark := next((member[2:] for member in table.values() if member.startswith("E ")), None):
            lines = textwrap.wrap(" ".join(pair.replace(" ", "~") for pair in pairs), 112)
            body = "".join(f" \\\n  {line.replace('~', ' ')}" for line in lines)
            parts.append(f"#define HIPSHIFT_NUMBERS_{name}(P, E, x){body}\n"
                         f"HIPSHIFT_NUMBERS_FOR(HIPSHIFT_NUMBERS_{name}, {mark})\n\n")
    return "".join([*parts, _TAIL])
