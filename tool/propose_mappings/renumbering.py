"""Finds the enumerations in which ROCm has other numbers than CUDA, so that such a number can be given its name."""

import json
import pathlib
from typing import Any, Optional

from declarations import Declarations
from libraries import Library
from mapping_files import Entry
from matching import resolve


def _number_in_hip(name: str, hip: Declarations, known: dict[str, Entry]) -> Optional[int]:
    target = hip.get(known.get(name, {}).get("hip") or "")
    return target.number if target else None


def renumbered(library: Library, cuda: Declarations, hip: Declarations,
               known: dict[str, Entry]) -> list[dict[str, Any]]:
    """For each such enumeration: its names in CUDA and HIP, the numbers that mean the same, a name for each of the
    rest, and the numbers of its other members. Also whether ROCm leaves the moved numbers free, and keeps the order."""
    found: dict[str, dict[str, Any]] = {}
    for name in sorted(filter(library.owns, cuda)):
        enum = resolve(name, cuda)
        if not enum or not enum.enumerators or not known.get(name, {}).get("hip"):
            continue
        pairs = [(member, cuda[member].number, _number_in_hip(member, hip, known)) for member in enum.enumerators]
        if all(theirs in (None, ours) for _, ours, theirs in pairs):
            continue
        kept = {ours for _, ours, theirs in pairs if ours is not None and ours == theirs}
        # Of two names for one number, the one that HIP has comes last and so stays.
        pairs.sort(key=lambda pair: pair[2] is not None)
        moved = {ours: member for member, ours, _ in pairs if ours is not None and ours not in kept}
        target = resolve(known[name]["hip"], hip)
        is_apart = target is not None and not any(hip[member].number in moved for member in target.enumerators)
        in_hip = [theirs for _, theirs in sorted({(ours, theirs) for _, ours, theirs in pairs
                                                  if ours is not None and theirs is not None})]
        others = {member: ours for member, ours, _ in pairs if member not in moved.values()}
        record = found.setdefault(enum.enumerators[0], {
            "names": [], "hip": known[name]["hip"], "apart": is_apart, "ordered": in_hip == sorted(set(in_hip)),
            "kept": sorted(kept), "moved": dict(sorted(moved.items())), "others": others})
        record["names"].append(name)
    return list(found.values())


def write(folder: pathlib.Path, library: Library, enums: list[dict[str, Any]]) -> None:
    folder.mkdir(exist_ok=True)
    path = folder / f"{library.file}.json"
    if enums:
        path.write_text("[\n" + ",\n".join(f"  {json.dumps(enum)}" for enum in enums) + "\n]\n")
    else:
        path.unlink(missing_ok=True)
