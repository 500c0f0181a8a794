"""Records which of CUDA's headers define each mapped macro, so that `#ifdef` can get CUDA's answer."""

import collections
import json
import pathlib
import re
import subprocess
import tempfile
from typing import Optional

from mapping_files import Entry


def _defined_by(command: list[str], headers: list[str]) -> Optional[set[str]]:
    with tempfile.NamedTemporaryFile("w") as source:
        source.write("".join(f"#include <{header}>\n" for header in headers))
        source.flush()
        result = subprocess.run([*command, "-std=c++17", "-E", source.name], text=True, capture_output=True)
    return None if result.returncode else set(re.findall(r"^#define (\w+)", result.stdout, re.MULTILINE))


def _is_qualifier(name: str) -> bool:
    """As __host__ is, which programs define for other compilers."""
    return name.startswith("__") and name.islower() and not name.endswith("_h__")


def _is_guard(name: str) -> bool:
    return bool(re.search(r"_H(PP)?_*$", name, re.IGNORECASE))


def write(path: pathlib.Path, hipcxx: str, toolkit: pathlib.Path, entries: list[Entry]) -> None:
    """All headers of a folder, such as thrust/, count as one. A header that cannot be read alone is left out."""
    folders = [toolkit, toolkit / "cccl"]
    includes = [f"-I{folder}" for folder in folders]
    host, nvcc = [hipcxx, *includes, "-x", "c++", "-dM"], ["nvcc", *includes, "-x", "cu", "-Xcompiler=-dM"]
    headers: dict[str, list[str]] = collections.defaultdict(list)
    for header in sorted({entry["cuda"] for entry in entries if entry.get("kind") == "header" and entry["hip"]}):
        for folder in folders:
            files = sorted((folder / header).glob("*.h")) if header.endswith("/") else [folder / header]
            headers[re.sub("/.*", "/", header)] += [str(file.relative_to(folder)) for file in files if file.is_file()]
    headers = {key: group for key, group in headers.items() if group}

    names = {entry["cuda"] for entry in entries if entry["hip"] and not _is_qualifier(entry["cuda"])}
    on_host = {key: _defined_by(host, group) or set() for key, group in headers.items()}
    names &= set().union(*on_host.values()) - (_defined_by(host, []) or set())
    # nvcc includes cuda_runtime.h before all else.
    always = _defined_by(nvcc, []) or set()
    defined = {key: on_host[key] | (found if key == "cuda_runtime.h" else found - always)
               for key, group in headers.items() if (found := _defined_by(nvcc, group))}
    unmapped = {name for found in defined.values() for name in found if _is_guard(name)} - always
    unmapped -= {entry["cuda"] for entry in entries}
    texts = "".join(file.read_text(errors="replace") for file in [*toolkit.glob("*.h"), *toolkit.glob("crt/*.h")])
    names |= unmapped & set(re.findall(r"^#define (\w+)", texts, re.MULTILINE))
    guards = {entry["cuda"]: entry["hip"] for entry in entries if _is_guard(entry["cuda"]) and entry["hip"]}
    groups = collections.defaultdict(list)
    for name in sorted(names):
        groups[tuple(key for key in defined if name in defined[key])].append(name)
    lines = []
    for keys, group in sorted(groups.items()):
        guard = next((guards[name] for name in group if name in guards), "")
        lines += [f"    {json.dumps({'headers': keys, 'hipGuard': guard, 'macros': group})}"] if keys else []
    start = f'{{\n  "headers": {json.dumps(list(defined))},\n  "groups": [\n'
    path.write_text(start + ",\n".join(lines) + "\n  ]\n}\n")
