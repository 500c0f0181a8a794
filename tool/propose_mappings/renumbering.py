"""Finds the enumerations in which ROCm has other numbers than CUDA. The output declares those itself."""

import json
import pathlib
import re
from typing import Any, Optional

from declarations import Declarations
from libraries import Library
from mapping_files import Entry
from matching import resolve

_COMPAT = pathlib.Path(__file__).resolve().parents[2] / "lib/compat"


def _number_in_rocm(entry: Entry, hip: Declarations) -> Optional[int]:
    if not entry.get("hip"):
        return None
    if entry.get("include", "").startswith("hipshift/"):
        own = re.search(rf"#define {entry['hip']} \(\(\w+\)(\d+)\)", (_COMPAT / entry["include"]).read_text())
        return int(own[1]) if own else None
    return hip[entry["hip"]].number if entry["hip"] in hip else None


def renumbered(library: Library, cuda: Declarations, hip: Declarations,
               entries: dict[str, Entry]) -> list[dict[str, Any]]:
    """For each such enumeration among the library's entries: its names, with the tag first, and CUDA's numbers."""
    found: dict[str, dict[str, Any]] = {}
    for name in sorted(filter(library.owns, cuda), key=lambda name: (bool(cuda[name].definition), name)):
        enum = resolve(name, cuda)
        if not enum or not entries.get(name, {}).get("hip"):
            continue
        members = {member: cuda[member].number for member in enum.enumerators}
        if any(_number_in_rocm(entries.get(member, {}), hip) not in (None, ours) for member, ours in members.items()):
            found.setdefault(enum.enumerators[0], {"names": [], "members": members})["names"].append(name)
    return list(found.values())


def write(folder: pathlib.Path, library: Library, enums: list[dict[str, Any]]) -> None:
    folder.mkdir(exist_ok=True)
    path = folder / f"{library.file}.json"
    if enums:
        path.write_text("[\n" + ",\n".join(f"  {json.dumps(enum)}" for enum in enums) + "\n]\n")
    else:
        path.unlink(missing_ok=True)
