"""Makes a translation compile with no -I flag, which the builds that use the old tools do not have."""

from __future__ import annotations

import os
import re
from pathlib import Path

from hipshift.command import write_if_changed

FOLDER = "hipshift"

_FLAGS = "hipshift/flags"
_NEEDS_FLAGS = b"hipshift/language/needs_flags.h"
_INCLUDE = re.compile(rb'^([ \t]*#[ \t]*include[ \t]*)[<"](hipshift/[^>"\n]+)[>"]', re.MULTILINE)


def _guarded(name: bytes, translated: Path) -> bytes:
    """A program may meet several copies of a header, and #pragma once tells copies apart."""
    guard = b"HIPSHIFT_INCLUDED_" + re.sub(rb"\W", b"_", name.removeprefix(b"hipshift/")).upper()
    text = (translated / os.fsdecode(name)).read_bytes().replace(b"#pragma once\n", b"", 1)
    return b"#ifndef %s\n#define %s\n%s#endif\n" % (guard, guard, text)


def beside(text: bytes, output: Path, translated: Path, home: Path, written: set[Path]) -> bytes:
    """Writes the compat headers that an output needs to home/hipshift/, and includes them by relative paths."""
    def respell(include: re.Match[bytes]) -> bytes:
        path = home / os.fsdecode(include[2])
        if path not in written:
            written.add(path)
            write_if_changed(path, beside(_guarded(include[2], translated), path, translated, home, written))
            if include[2] == _NEEDS_FLAGS:
                written.add(home / _FLAGS)
                write_if_changed(home / _FLAGS, (translated / _FLAGS).read_bytes())
        return b'%s"%s"' % (include[1], os.fsencode(os.path.relpath(path, output.parent)))

    return _INCLUDE.sub(respell, text)


def inlined(text: bytes, translated: Path, present: set[bytes] | None = None) -> bytes:
    """Puts the compat headers into the text itself, for an output whose place is unknown."""
    is_source = present is None
    scopes = [set() if present is None else present]  # the headers that each open #if branch has certainly seen
    lines, number = [], 0
    for line in text.splitlines(keepends=True):
        number += 1
        directive = re.match(rb"\s*#\s*(if|el|endif|line)\w*\s*(\d*)", line)
        kind = directive[1] if directive else b""
        if kind in (b"el", b"endif") and len(scopes) > 1:
            scopes.pop()
        if kind in (b"if", b"el"):
            scopes.append(set(scopes[-1]))
        if directive and kind == b"line" and directive[2]:
            number = int(directive[2]) - 1
        include = _INCLUDE.match(line)
        if include and include[2] in scopes[-1]:
            line = b"\n"
        elif include:
            scopes[-1].add(include[2])
            opening, _, body = _guarded(include[2], translated).removesuffix(b"#endif\n").partition(b"\n")
            line = b"%s\n%s#endif\n" % (opening, inlined(body, translated, scopes[-1]))
            line += b"#line %d\n" % (number + 1) if is_source else b""
        lines.append(line)
    return b"".join(lines)
