"""Lets the compiler say whether a call that CUDA accepts still compiles after translation."""

import re
import subprocess
from typing import Iterator, Optional

from declarations import Declarations, Signature
from mapping_files import Entry


def _translate(spelling: str, entries: dict[str, Entry], headers: set[str]) -> Optional[str]:
    """The type after translation, or None if a part of it has no target and gets a finding anyway."""
    words = re.split(r"(\w+)", re.sub(r"\b(struct|enum|union) ", "", spelling))
    for index, word in enumerate(words):
        if entry := entries.get(word):
            if not entry["hip"]:
                return None
            words[index] = entry["hip"]
            headers.update(filter(None, [entry.get("include")]))
    return "".join(words)


def _calls(entry: Entry, signature: Signature, entries: dict[str, Entry], headers: set[str]) -> Iterator[str]:
    types = [_translate(p.type, entries, headers) for p in signature.parameters]
    if signature.is_template or None in types:
        return
    headers.update(filter(None, [entry.get("include")]))
    for count in signature.argument_counts():
        form: Entry = next((call for call in entry.get("calls", []) if call["count"] == count), {})
        passed = ", ".join(form.get("pass", [f"${n + 1}" for n in range(count)])).replace("$", "a")
        parameters = ", ".join(f"__typeof__({spelling}) a{n + 1}" for n, spelling in enumerate(types[:count]))
        yield f"({parameters}) {{ (void){form.get('hip', entry['hip'])}({passed}); }}"


def failing_calls(compiler: list[str], headers: list[str], cuda: Declarations,
                  entries: dict[str, Entry]) -> Iterator[tuple[str, str]]:
    """Each function with a call that does not compile, and the compiler's message."""
    needed: set[str] = set()
    trials = [(name, call) for name, declaration in cuda.items() if entries.get(name, {}).get("hip")
              for signature in declaration.signatures for call in _calls(entries[name], signature, entries, needed)]
    source = "".join(f"#include <{header}>\n" for header in headers + sorted(needed)) + '#line 1 "trial"\n'
    source += "".join(f"inline __host__ __device__ void trial{n}{call}\n" for n, (_, call) in enumerate(trials))
    result = subprocess.run([*compiler, "-x", "hip", "--cuda-host-only", "-fsyntax-only", "-w", "-ferror-limit=0", "-"],
                            input=source, text=True, capture_output=True, check=False)
    for file, line, message in re.findall(r"^(\S+):(\d+):\d+: (?:fatal )?error: (.*)", result.stderr, re.MULTILINE):
        yield trials[int(line) - 1][0] if file == "trial" else f"{file}:{line}", message
