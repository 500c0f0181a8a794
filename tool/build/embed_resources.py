"""Writes the C++ file that carries the mappings, the compat headers and the findings' texts inside the command.

The mappings become an index with one entry a line, so that start-up parses none of them. The compat headers that are
made from them are also written beside that file, to be installed.
"""

import json
import sys
from pathlib import Path

import numbered_headers


def index_key(entry: dict[str, object]) -> str:
    """The same key as indexKey() in lib/mapping/entry.h."""
    return {"header": "<", "member": "."}.get(str(entry.get("kind")), "") + str(entry["cuda"])


def mapping_resources(folder: Path) -> dict[str, str]:
    libraries: list[dict[str, object]] = []
    keys, entries = [], []
    for path in sorted(folder.glob("*.json")):
        if path.name == "schema.json":
            continue
        try:
            library = json.loads(path.read_text(encoding="utf-8-sig"))
            for entry in library["entries"]:
                text = json.dumps(entry, separators=(",", ":"))
                keys.append(f"{index_key(entry)}\t{len(libraries)}\t{len(text)}\n")
                entries.append(text)
        except (ValueError, KeyError) as error:
            sys.exit(f"{path}: {error!r}")
        libraries.append({"file": f"mappings/{path.name}", "content": {**library, "entries": []}})
    return {"mappings/libraries": json.dumps(libraries), "mappings/keys": "".join(keys),
            "mappings/entries": "".join(entries)}


def main() -> None:
    root, output = Path(sys.argv[1]), Path(sys.argv[2])
    resources = mapping_resources(root / "mappings")
    numbered = numbered_headers.Numbered(root)
    resources["mappings/numbered"] = "".join(numbered.index())
    for name, text in numbered.headers().items():
        resources[f"lib/compat/{name}"] = text
        (output.parent / name).parent.mkdir(parents=True, exist_ok=True)
        (output.parent / name).write_text(text, encoding="utf-8")
    for path in map(Path, sys.argv[3:]):
        resources[path.relative_to(root).as_posix()] = path.read_text(encoding="utf-8")
    rows = "".join(f'{{"{name}"sv, R"resource({text})resource"sv}},\n' for name, text in sorted(resources.items()))
    output.write_text(
        '#include "support/resources.h"\nusing namespace std::literals;\n'
        f"static constexpr hipshift::Resource kResources[] = {{\n{rows}}};\n"
        "std::span<const hipshift::Resource> hipshift::allResources() { return kResources; }\n",
        encoding="utf-8")


if __name__ == "__main__":
    main()
