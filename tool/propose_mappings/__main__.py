"""Compares a CUDA toolkit's headers with ROCm's, to bring mappings/ up to date with a new release of either.

pairs      prints an entry for each public CUDA name that has none, and a target for each that has gained one
compare    prints how the parameters of each mapped function differ in type or order
record     writes the types that CUDA declares to mappings/cuda/, for `hipshift mappings verify`
numbers    writes the enumerations that ROCm numbers differently to mappings/numbers/
macros     writes which headers define each mapped macro to mappings/cuda/macros.json, for all libraries at once
"""

import argparse
import json
import pathlib
import sys
from typing import Iterator

import macros
import mapping_files
import records
import renumbering
from declarations import Declarations, read_headers
from libraries import LIBRARIES, Library
from mapping_files import Entry
from matching import Comparison, pair_by_name

ROOT = pathlib.Path(__file__).resolve().parents[2]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["pairs", "compare", "record", "numbers", "macros"])
    parser.add_argument("library", nargs="?", choices=[library.file for library in LIBRARIES])
    parser.add_argument("--cuda-include", required=True, action="append",
                        help="a toolkit's include folder; give several from the oldest to the newest")
    parser.add_argument("--hipcxx", help="a Clang that finds ROCm's headers")
    parser.add_argument("--torch-include", type=pathlib.Path, help="for `macros`: PyTorch's include folder")
    parser.add_argument("--mappings", type=pathlib.Path, default=ROOT / "mappings", help="the folder of mapping files")
    parser.add_argument("--write", action="store_true", help="add what `pairs` prints to the library's file")
    options = parser.parse_args()
    if options.action == "macros" and (options.library or not options.torch_include):
        parser.error("`macros` takes --torch-include, and no library")
    if options.action != "macros" and not (options.library and options.hipcxx):
        parser.error("name a library, and give --hipcxx")
    return options


def proposals(library: Library, cuda: Declarations, hip: Declarations, known: dict[str, Entry]) -> Iterator[Entry]:
    public = {name: declaration for name, declaration in cuda.items() if library.owns(name)}
    pairs = pair_by_name(library, public, hip)
    for name, declaration in public.items():
        old = known.get(name)
        # An entry that gives a reason for having no target was decided by a person.
        if old and (old["hip"] or "because" in old or name not in pairs):
            continue
        entry: Entry = {"cuda": name, "hip": pairs.get(name), "kind": declaration.kind}
        if entry["hip"] and declaration.signatures:
            entry["arguments"] = sorted({count for s in declaration.signatures for count in s.argument_counts()})
        yield entry


def main() -> int:
    options = parse_arguments()
    entries = [entry for file in sorted(options.mappings.glob("*.json"))
               for entry in mapping_files.read(file).get("entries", []) if entry.get("in") != ["amd"]]
    if options.action == "macros":
        newest = pathlib.Path(options.cuda_include[-1])
        macros.write(options.mappings / "cuda/macros.json", newest.resolve(), options.torch_include.resolve(), entries)
        return 0

    library = next(library for library in LIBRARIES if library.file == options.library)
    path = options.mappings / f"{library.file}.json"
    document = mapping_files.read(path)
    known = {entry["cuda"]: entry for entry in entries}
    toolkits = [read_headers([options.hipcxx, f"-I{folder}"], library.cuda_headers) for folder in options.cuda_include]
    if options.action == "record":
        records.write(options.mappings / "cuda", library, records.records_of(library, toolkits))
        return 0

    cuda = {name: declaration for toolkit in toolkits for name, declaration in toolkit.items()}
    hipcxx = [options.hipcxx, "-DHIPBLAS_V2", f"-I{ROOT / 'lib/compat'}"]
    hip = read_headers(hipcxx, library.hip_headers)
    if options.action == "numbers":
        own = {entry["cuda"]: known[entry["cuda"]] for entry in document["entries"] if entry["cuda"] in known}
        renumbering.write(options.mappings / "numbers", library, renumbering.renumbered(library, cuda, hip, own))
        return 0
    if options.action == "compare":
        comparison = Comparison(cuda, hip, {name: entry["hip"] for name, entry in known.items() if entry["hip"]})
        for entry in document["entries"]:
            for difference in dict.fromkeys(comparison.differences(entry["cuda"], entry["hip"])):
                print(f"{entry['cuda']}: {difference}")
        return 0

    new = {entry["cuda"]: entry for entry in proposals(library, cuda, hip, known)}
    print("".join(json.dumps(entry) + "\n" for entry in new.values()), end="")
    if options.write:
        document["entries"] = [e for e in document["entries"] if e["cuda"] not in new] + list(new.values())
        mapping_files.write(path, document)
    return 0


if __name__ == "__main__":
    sys.exit(main())
