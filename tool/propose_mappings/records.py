"""Records the types in CUDA's headers under mappings/cuda/, so that `hipshift mappings verify` needs no toolkit."""

import json
import pathlib
import re
from typing import Any, Iterator, Optional

from declarations import Declarations, Field, Parameter, Signature
from libraries import Library
from matching import resolve

Record = dict[str, Any]


def _plain(spelling: str) -> str:
    spelling = re.sub(r"\b(struct|enum|union) |\b__restrict\b| ?__attribute__\(\(\w+\)\)", "", spelling)
    return re.sub(r" ([*&])", r"\1", spelling).strip()


def _sample(parameter: Parameter) -> str:
    """The parameter's type with a likely argument for a template's T: a kernel, a symbol or an element."""
    if parameter.name in ("func", "entry", "entryFuncAddr"):
        return re.sub(r"^(const )?T ?\*?$", "void (*)(int)", parameter.type)
    return re.sub(r"\bT\b", "float", parameter.type)


def _calls(signature: Signature) -> Iterator[str]:
    types = [_sample(p) if signature.template_parameters else p.type for p in signature.parameters]
    if set(signature.template_parameters) & set(re.findall(r"\w+", " ".join(types))):
        return
    if signature.template_parameters and types == [p.type for p in signature.parameters]:
        return  # the caller must name the template's arguments
    for count in signature.argument_counts():
        yield f"{_plain(signature.result)}({', '.join(_plain(spelling) for spelling in types[:count])})"


def _fields(fields: list[Field]) -> list[list[str]]:
    return [[field.path, _plain(field.type)] for field in fields]


def _record(name: str, cuda: Declarations) -> Optional[Record]:
    declaration = resolve(name, cuda)
    if not declaration:
        return None
    if calls := list(dict.fromkeys(call for signature in declaration.signatures for call in _calls(signature))):
        return {"calls": calls}
    if declaration.fields:
        return {"fields": _fields(declaration.fields)}
    if declaration.enumerators:
        return {"enumerators": declaration.enumerators}
    return None


def _merged(older: Record, newer: Record) -> Record:
    """A function keeps every form that it has had, and an enumeration every name; a structure is the newer one."""
    for key in "calls", "enumerators":
        if key in older and key in newer:
            return {key: list(dict.fromkeys(older[key] + newer[key]))}
    return newer


def records_of(library: Library, toolkits: list[Declarations]) -> dict[str, Record | str]:
    """By name, from the oldest toolkit to the newest. Another name for the same type gives just the first name."""
    records: dict[str, Record] = {}
    for cuda in toolkits:
        for name in filter(library.owns, cuda):
            if record := _record(name, cuda):
                records[name] = _merged(records.get(name, {}), record)
    first_names: dict[str, str] = {}
    result: dict[str, Record | str] = {}
    for name, record in sorted(records.items()):
        first = name if "calls" in record else first_names.setdefault(json.dumps(record), name)
        result[name] = record if first == name else first
    return result


def write(folder: pathlib.Path, library: Library, records: dict[str, Record | str]) -> None:
    """Leaves out the names that another library's file has, as cublasLt.h also declares all of cuBLAS."""
    folder.mkdir(exist_ok=True)
    path = folder / f"{library.file}.json"
    taken = {name for other in folder.glob("*.json") if other != path for name in json.loads(other.read_text())}
    lines = [f"  {json.dumps(name)}: {json.dumps(record)}" for name, record in records.items() if name not in taken]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
