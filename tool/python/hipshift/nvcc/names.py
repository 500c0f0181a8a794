"""Makes messages, dependency files, __FILE__ and debug information name the user's files, as the build wrote them."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..command import source_path
from ..units import Units
from . import cache


def _in_makefile(path: Path | str) -> str:
    return str(path).replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ")


class Names:
    def __init__(self, units: Units, scratch: Path, source: str, unit: Path, folders: list[str]) -> None:
        self._units, self._scratch, self._source, self._unit = units, scratch, source, unit
        self._main = source_path(source)
        # A file is named after the innermost of these that holds it.
        self._folders = {Path(os.path.abspath(folder)): folder for folder in folders}
        self._folders[self._main.parent] = os.path.dirname(source)
        self._sources = {str(file.output): file.source for file in units.translation.files.values()}

    def _written(self, path: Path) -> str:
        if folder := next((folder for folder in path.parents if folder in self._folders), None):
            return os.path.join(self._folders[folder], path.relative_to(folder))
        return str(path) if os.path.isabs(self._source) else os.path.relpath(path)

    def prefix_flags(self, flags: list[str]) -> list[str]:
        """The build's own maps in `flags` are applied here, since a compiler takes one map for each file."""
        own = re.findall(r"^-f(?:file|macro)-prefix-map=(.*)=(.*)$", "\n".join(flags), re.MULTILINE)

        def shown(name: str) -> str:
            return next((new + name[len(old):] for old, new in reversed(own) if name.startswith(old)), name)

        # Inner folders come later and are longer, so that they win with GCC and with Clang.
        names = {f"{Path(output).parent}/": shown(self._written(source)).removesuffix(source.name)
                 for output, source in sorted(self._sources.items(), key=lambda pair: pair[0].count("/"))}
        names |= {output: shown(self._written(source)) for output, source in self._sources.items()
                  if Path(output).name != source.name}
        names[str(self._unit)] = shown(self._source)
        compat = f"{self._units.translation.folder}/hipshift/"
        return [f"-ffile-prefix-map={old}={new}" for old, new in {**names, compat: compat}.items() if "=" not in old]

    def in_messages(self, text: str) -> str:
        """A path may have `..` in it, as the include that led to it had."""
        def source(found: re.Match[str]) -> str:
            return str(self._sources.get(os.path.normpath(found[0]), found[0]))

        folder = str(self._units.translation.folder)
        names = "|".join(map(re.escape, sorted({Path(path).name for path in self._sources}, key=len, reverse=True)))
        return re.sub(rf"{re.escape(folder)}[^:\n]*?/(?:{names})(?![\w./-])", source, text) if names else text

    def in_rules(self, text: str) -> str:
        """All sources of the translation take the place of its files, also those that only the device's pass reads."""
        rules = [rule for rule in text.replace("\\\n", " ").splitlines() if rule.strip()]
        if not rules:
            return text
        target, separator, words = rules[0].partition(": ")
        headers = [self._written(path) for path in self._sources.values()
                   if path != self._main and path.parent != cache.forced_headers()]
        needed = [_in_makefile(path) for path in (self._source, *headers, *map(str, self._units.settings_files))]
        needed += [path for path in re.findall(r"(?:\\.|[^\s\\])+", words)
                   if not path.startswith(_in_makefile(self._scratch))]
        # -MP asks for an empty rule for each header.
        return f"{target}{separator}" + " \\\n  ".join(needed) + "\n" + "".join(
            f"{word}:\n" for word in needed[1:] if len(rules) > 1)
