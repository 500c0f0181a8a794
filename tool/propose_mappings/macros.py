"""Records which headers of CUDA and PyTorch define each mapped macro, so that `#ifdef` can get CUDA's answer."""

import collections
import json
import pathlib
import re
from typing import Iterator

from include_trace import IncludeTrace
from mapping_files import Entry

_HOST = ["g++", "-std=c++20", "-DAT_CUDNN_ENABLED()=1"]
_RUNTIME = "cuda_runtime.h"  # nvcc includes it before all else
_QUALIFIERS = {"__host__", "__device__", "__global__", "__shared__", "__constant__", "__managed__", "__forceinline__",
               "__launch_bounds__", "__align__", "__grid_constant__"}
_INTERNAL = r"^(thrust|cub|cuda)/(.*/)?(detail/|__)|^ATen/ops/.*_(native|dispatch|meta|ops)\.h"
# For the libraries whose include guards are not mapped.
_GUARDS_BY_PREFIX = {"CUB_": "HIPCUB_VERSION", "CCCL_": "HIPCUB_VERSION", "THRUST_": "THRUST_VERSION",
                     "CUDNN_": "MIOPEN_GUARD_MIOPEN_H_", "NCCL_": "NCCL_VERSION_CODE", "CUBLAS": "HIPBLAS_H"}

# The groups that a header brings: always, and only under nvcc.
Brought = tuple[tuple[str, ...], tuple[str, ...]]


def _is_guard(name: str) -> bool:
    return bool(re.search(r"_H(PP)?_*$", name, re.IGNORECASE))


def _headers_in(root: pathlib.Path, folder: str) -> list[str]:
    files = (file for file in sorted((root / folder).rglob("*")) if file.suffix in (".h", ".cuh", ".hpp", ""))
    return [str(file.relative_to(root)) for file in files if file.is_file()]


def _batches(folders: list[pathlib.Path], torch: pathlib.Path, entries: list[Entry]) -> list[list[str]]:
    """The toolkit's own headers are read one by one, since some exclude each other."""
    batches: dict[str, list[str]] = collections.defaultdict(list)
    for header in sorted({entry["cuda"] for entry in entries if entry.get("kind") == "header"}):
        for folder in folders:
            found = _headers_in(folder, header) if header.endswith("/") else [header] * (folder / header).is_file()
            batches[header.split("/")[0]] += found
    of_torch = [path for top in ("c10", "ATen", "torch") for path in _headers_in(torch, top)]
    return [[path for path in batch if not re.search(_INTERNAL, path)]
            for batch in [*batches.values(), of_torch] if batch]


def _as_nvcc(toolkit: pathlib.Path) -> list[str]:
    version = int(re.findall(r"#define CUDART_VERSION +(\d+)", (toolkit / "cuda_runtime_api.h").read_text())[0])
    return [*_HOST, "-D__CUDACC__", "-D__NVCC__", f"-D__CUDACC_VER_MAJOR__={version // 1000}",
            f"-D__CUDACC_VER_MINOR__={version % 1000 // 10}", "-D__CUDACC_VER_BUILD__=0"]


def by_folder(headers: dict[str, Brought], folder: str = "", inherited: object = None) -> Iterator[tuple[str, Brought]]:
    """A folder stands for what most of its headers bring, and only the others are listed."""
    usual = collections.Counter(headers.values()).most_common(1)[0][0] if folder else None
    if usual is not None and usual != inherited:
        yield folder, usual
    inner: dict[str, dict[str, Brought]] = collections.defaultdict(dict)
    for path, brought in headers.items():
        name, slash, _ = path[len(folder):].partition("/")
        if slash:
            inner[f"{folder}{name}/"][path] = brought
        elif brought != usual:
            yield path, brought
    for name, own in inner.items():
        yield from by_folder(own, name, usual)


def _rows(rows: list[dict[str, object]]) -> str:
    return "[\n" + ",\n".join(f"    {json.dumps(row)}" for row in rows) + "\n  ]"


def write(path: pathlib.Path, toolkit: pathlib.Path, torch: pathlib.Path, entries: list[Entry]) -> None:
    folders = [toolkit, toolkit / "cccl", toolkit / "nvtx3"]
    texts = "".join(file.read_text(errors="replace") for file in [*toolkit.glob("*.h"), *toolkit.glob("crt/*.h")])
    defined = set(re.findall(r"^#define (\w+)", texts, re.MULTILINE))
    mapped = {entry["cuda"] for entry in entries
              if entry["hip"] and not re.fullmatch("__[a-z_]+(?<!_h__)", entry["cuda"])}
    wanted = mapped | _QUALIFIERS | set(filter(_is_guard, defined)) - {entry["cuda"] for entry in entries}

    on_host: dict[str, set[str]] = {}
    under_nvcc: dict[str, set[str]] = {}
    for batch in _batches(folders, torch, entries):
        on_host |= IncludeTrace(_HOST, [*folders, torch, torch / "torch/csrc/api/include"], batch).brought(wanted)
        trace = IncludeTrace(_as_nvcc(toolkit), [*folders, torch, torch / "torch/csrc/api/include"], [_RUNTIME, *batch])
        under_nvcc |= trace.brought(wanted)
    # The others are PyTorch's own, those of nvcc's maths, and those of libraries that have no translation.
    translated = tuple(entry["cuda"] for entry in entries if entry.get("kind") == "header" and entry["hip"])
    headers = [header for header in on_host
               if header.startswith(translated) and not header.endswith(".hpp") and not (torch / header).exists()]
    names = {name for header in headers for name in on_host[header]}
    names |= {name for header in headers for name in under_nvcc[header] if _is_guard(name) or name in _QUALIFIERS}

    sources = collections.defaultdict(list)
    for name in sorted(names):
        sources[tuple(name in found for found in [*on_host.values(), *under_nvcc.values()])].append(name)
    groups = {group[0]: group for group in sorted(sources.values())}
    guards = {entry["cuda"]: entry["hip"] for entry in entries if _is_guard(entry["cuda"]) and entry["hip"]}

    def guard_of(group: list[str]) -> str:
        by_prefix = (guard for prefix, guard in _GUARDS_BY_PREFIX.items() if group[0].startswith(prefix))
        return next((guards[name] for name in group if name in guards), next(by_prefix, ""))

    def brought_by(header: str) -> Brought:
        extra = under_nvcc[header] - on_host[header] - under_nvcc[_RUNTIME]
        return tuple(key for key in groups if key in on_host[header]), tuple(key for key in groups if key in extra)

    paths_by_brought = collections.defaultdict(list)
    # PyTorch's C++ interface has an include folder of its own.
    spelled = {header.removeprefix("torch/csrc/api/include/"): brought_by(header) for header in on_host}
    for header, brought in by_folder(spelled):
        paths_by_brought[brought].append(header)
    group_rows = _rows([{"hipGuard": guard_of(group), "givenByNvcc": key in under_nvcc[_RUNTIME], "macros": group}
                        for key, group in groups.items()])
    header_rows = _rows([{"paths": sorted(paths), "groups": brought[0], "groupsUnderNvcc": brought[1]}
                         for brought, paths in sorted(paths_by_brought.items())])
    path.write_text(f'{{\n  "groups": {group_rows},\n  "headers": {header_rows}\n}}\n')
