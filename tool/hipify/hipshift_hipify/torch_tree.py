"""A translation laid out as hipify_torch does it: beside the sources, under names made from theirs."""

from __future__ import annotations

import fnmatch
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hipshift.command import HipshiftError, Translation, source_path, translate, write_if_changed
from hipshift.units import TORCH_MARKER

from . import compat

_HEADERS = (".cuh", ".h", ".hpp")
_SUFFIXES = (".cu", ".c", ".cc", ".cpp", ".in", *_HEADERS)
_INCLUDE = re.compile(rb'(#[ \t]*include[ \t]*)(["<])([^">\n]+)')
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def hip_name(path: Path) -> Path:
    """cuda/a_cuda.cu becomes hip/a_hip.hip, and a path that this would leave as it is gains _hip."""
    def renamed(text: str) -> str:
        return text.replace("cuda", "hip").replace("CUDA", "HIP").replace("THC", "THH")

    result = Path(renamed(str(path.parent)), renamed(path.stem) + (".hip" if path.suffix == ".cu" else path.suffix))
    return result if result != path else path.with_stem(path.stem + "_hip")


def _is_output(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(TORCH_MARKER)) == TORCH_MARKER


def _files_in(top: Path, skipped: Sequence[Path]) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if Path(folder, name) not in skipped)
        yield from (path for name in sorted(names) if (path := Path(folder, name)).is_file())


@dataclass
class Project:
    source: Path
    folder: Path  # where the work is done: the source, or a copy of it
    includes: list[str]
    ignores: list[str]
    header_folders: list[str]
    extra_files: list[str]
    only_extra_files: bool

    def starting_files(self, top: Path) -> list[Path]:
        return [top / name for name in self.extra_files] if self.only_extra_files else self._chosen_files(top)

    def translate(self, custom_map: Mapping[str, str], options: Sequence[str]) -> dict[str, dict[str, str | None]]:
        """Writes the outputs, and returns the result dump."""
        self._refresh_copy()
        chosen = {source_path(path): path for path in self._chosen_files(self.folder)}
        starting = [path for path in map(source_path, self.starting_files(self.folder)) if not _is_output(path)]
        results: dict[str, dict[str, str | None]] = {}
        with tempfile.TemporaryDirectory(prefix="hipshift-") as scratch:
            flags = [f"-I{self.folder / name}" for name in self.header_folders] + list(options)
            flags += ["--mappings", _write_exemptions(custom_map, Path(scratch))]
            if not starting:
                return results
            translation = translate(starting, self.folder, Path(scratch, "hip"), flags)
            layout = _Layout(translation, self.folder.resolve(), [path for path in translation.files if path in chosen],
                             [(self.folder / name).resolve() for name in self.header_folders], custom_map)
            for source, (output, status) in layout.write().items():
                results[str(chosen[source])] = {"hipified_path": str(output), "status": status}
                print(chosen[source], "->", output, status)
        return results

    def _chosen_files(self, top: Path) -> list[Path]:
        def matches(path: Path, patterns: list[str]) -> bool:
            # A pattern may name the source or its copy.
            names = [path, *(base / path.relative_to(top) for base in (self.source, self.folder)
                             if path.is_relative_to(top))]
            return any(fnmatch.fnmatch(str(name), pattern) for name in names for pattern in patterns)

        skipped = [top / name for name in (".git", "build", "third_party", compat.FOLDER)]
        found = [path for path in _files_in(top, skipped) if path.suffix in _SUFFIXES or str(path) in self.includes]
        for name in self.header_folders:
            found += [path for path in _files_in(top / name, skipped[-1:]) if path.suffix in _HEADERS]
        found = [path for path in found if matches(path, self.includes) and not matches(path, self.ignores)]
        found += [top / name for name in self.extra_files]
        return [path for path in dict.fromkeys(Path(os.path.normpath(path)) for path in found) if not _is_output(path)]

    def _refresh_copy(self) -> None:
        if self.folder.resolve() == self.source.resolve():
            return
        for path in _files_in(self.source, [self.folder, self.source / ".git"]):
            copy = self.folder / path.relative_to(self.source)
            if not copy.exists() or copy.stat().st_mtime_ns < path.stat().st_mtime_ns:
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, copy)


def _write_exemptions(custom_map: Mapping[str, str], folder: Path) -> str:
    """The custom map replaces text after the translation, so the translation must leave its names alone."""
    entries = [{"cuda": name, "hip": name, "kind": "header" if "." in name else "name"} for name in custom_map
               if re.fullmatch(r"[A-Za-z_]\w*(::\w+)*|[\w/-]+\.\w+", name)]
    path = folder / "custom.json"
    path.write_text(json.dumps({"version": 1, "library": "custom map", "entries": entries}))
    return str(path)


class _Layout:
    def __init__(self, translation: Translation, folder: Path, sources: list[Path], header_folders: list[Path],
                 custom_map: Mapping[str, str]) -> None:
        self._translation, self._folder, self._header_folders = translation, folder, header_folders
        self._texts = {source: _replaced(translation.files[source].output.read_bytes(), custom_map)
                       for source in sources}
        # Includes in the translation say x.hip for x.cu.
        self._spelled = {file.source.with_name(file.output.name): file.source for file in translation.files.values()}
        self._by_name: dict[str, list[Path]] = {}
        for path in self._spelled:
            self._by_name.setdefault(path.name, []).append(path)
        self._findings = [finding for finding in translation.findings if finding.file in self._texts]
        self._errors = {each.file: each for each in reversed(self._findings) if each.severity == "error"}

        # A file keeps its place until it has to change, and renaming a header changes those that include it.
        self._places = {source: source for source in sources}
        while moving := [source for source, place in self._places.items() if place == source and self._moves(source)]:
            self._places.update({source: self._name_for(source) for source in moving})

    def write(self) -> dict[Path, tuple[Path, str]]:
        owners: dict[Path, Path] = {}
        for source, place in self._places.items():
            if owners.setdefault(place, source) != source:
                raise HipshiftError(f"{source} and {owners[place]} would both become {place}")
            if place != source and place.suffix != ".in" and place.exists() and not _is_output(place):
                raise HipshiftError(f"{source} would overwrite {place}, which no translator wrote; ignore one of them")
        sys.stderr.writelines(finding.text for finding in self._findings)
        results, written = {}, set[Path]()
        for source, place in self._places.items():
            results[source] = place, "[skipped, no changes]"
            if place == source:
                continue
            text = compat.beside(self._text(source), place, self._translation.folder, self._folder, written)
            if place.suffix != ".in":
                text = TORCH_MARKER + b"#line 1\n" + text.removeprefix(_BYTE_ORDER_MARK)
                # A project holds files that its ROCm build never compiles, so an error stops only the compiler.
                if error := self._errors.get(source):
                    text += b"\n#error %s\n" % json.dumps(error.text.splitlines()[0]).encode()
            results[source] = place, "[ok]" if write_if_changed(place, text) else "[skipped, already hipified]"
        return results

    def _name_for(self, source: Path) -> Path:
        return Path(os.path.normpath(self._folder / hip_name(Path(os.path.relpath(source, self._folder)))))

    def _moves(self, source: Path) -> bool:
        return (self._name_for(source).parent != source.parent or source in self._errors or
                self._text(source) != source.read_bytes())

    def _text(self, source: Path) -> bytes:
        def respell(include: re.Match[bytes]) -> bytes:
            name = os.fsdecode(include[3])
            named = self._by_name.get(os.path.basename(name), [])
            implied = [Path(str(path).removesuffix(name)) for path in named if str(path).endswith("/" + name)]
            is_quoted = include[2] == b'"'
            for base in [source.parent] * is_quoted + self._header_folders + implied:
                if header := self._spelled.get(Path(os.path.normpath(base / name))):
                    start = self._places[source].parent if is_quoted and base == source.parent else base
                    place = self._places.get(header, header)
                    if place != Path(os.path.normpath(start / name)):
                        return include[1] + include[2] + os.fsencode(os.path.relpath(place, start))
                    break
            return include[0]

        return _INCLUDE.sub(respell, self._texts[source])


def _replaced(text: bytes, custom_map: Mapping[str, str]) -> bytes:
    pairs = {old.encode(): new.encode() for old, new in custom_map.items()}
    pattern = b"|".join(map(re.escape, sorted(pairs, key=len, reverse=True)))
    return re.sub(pattern, lambda found: pairs[found[0]], text) if pairs else text
