"""Writes the headers hipshift/numbered/*.h, and the index of their names that lib/mapping/numbered_names.h reads.

Each declares the enumerations that ROCm numbers differently, with CUDA's names and numbers, and every function of its
library that takes or returns one. Those convert their arguments and call the mapping's target.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

# Libraries whose enumerations meet in one call or become one type in ROCm. A program keeps all of a family's or none.
_FAMILIES = (("runtime", "driver"), ("cublas", "cublaslt", "cusolver"), ("curand",), ("cudnn",))
_BUILT_ON = {"cublaslt": "cublas", "cusolver": "cublas"}
_HEADERS = {"runtime": "hip/hip_runtime_api.h", "driver": "hip/hip_runtime_api.h", "cublas": "hipshift/blas.h",
            "cublaslt": "hipshift/libraries/blaslt.h", "cusolver": "hipsolver/hipsolver.h",
            "curand": "hiprand/hiprand.h", "cudnn": "miopen/miopen.h"}
# For members that pass through a void pointer or a field.
_WRITTEN_OUT = {"cublaslt": "hipshift/libraries/blaslt_members.h"}
# ROCm's statuses that CUDA lacks, and what CUDA returns in their cases. Any other becomes the internal error.
_ONLY_IN_ROCM = {
    "cublasStatus_t": {"HIPBLAS_STATUS_HANDLE_IS_NULLPTR": "CUBLAS_STATUS_NOT_INITIALIZED",
                       "HIPBLAS_STATUS_INVALID_ENUM": "CUBLAS_STATUS_INVALID_VALUE"},
    "cusolverStatus_t": {"HIPSOLVER_STATUS_HANDLE_IS_NULLPTR": "CUSOLVER_STATUS_NOT_INITIALIZED",
                         "HIPSOLVER_STATUS_INVALID_ENUM": "CUSOLVER_STATUS_INVALID_VALUE"},
    "cudnnStatus_t": {"miopenStatusNotImplemented": "CUDNN_STATUS_NOT_SUPPORTED"},
}


@dataclass
class Enumeration:
    library: str
    names: list[str]
    members: dict[str, int]

    @property
    def tag(self) -> str:
        return self.names[0]

    @property
    def is_status(self) -> bool:
        return self.tag in _ONLY_IN_ROCM


@dataclass
class Form:
    result: str
    parameters: list[str]

    @staticmethod
    def of(call: str) -> "Form":
        result, parameters = call.removesuffix(")").split("(", 1)
        return Form(result, parameters.split(", ") if parameters else [])


def _since(entry: Entry, text: str) -> str:
    if "since" not in entry:
        return text
    major, minor = map(int, entry["since"].split("."))
    return f"#if HIP_VERSION >= {major * 10_000_000 + minor * 100_000}\n{text}#endif\n"


def _adapter_name(entry: Entry) -> str:
    """CUDA's own, except for the forms that code on whole waves and AMD branches get."""
    dialects = entry.get("in", ["warp32"])
    return str(entry["cuda"]) if "warp32" in dialects else f"hipshift{dialects[0].title()}_{entry['cuda']}"


class Numbered:
    def __init__(self, root: Path) -> None:
        def read(path: Path) -> Any:
            return json.loads(path.read_text(encoding="utf-8-sig"))

        folder = root / "mappings"
        self.entries = {path.stem: read(path).get("entries", []) for path in sorted(folder.glob("*.json"))}
        self.by_name = {entry["cuda"]: entry for entries in self.entries.values() for entry in entries}
        self.declarations = {library: read(folder / f"cuda/{library}.json") for library in _HEADERS}
        self.enumerations = [Enumeration(library, **record) for library in _HEADERS
                             for record in read(folder / f"numbers/{library}.json")]
        for enum in self.enumerations:
            # Such as cublasStatus, which is a macro in CUDA.
            enum.names += [entry["cuda"] for entry in self.entries[enum.library]
                           if entry["hip"] == self.target(enum.tag) and entry["cuda"] not in enum.names]
        self.types = {name: enum for enum in self.enumerations for name in enum.names}
        self.written_out = {library: set(re.findall(r"^(?:struct|inline \w+) (cu\w+)",
                                                    (root / "lib/compat" / header).read_text(), re.MULTILINE))
                            for library, header in _WRITTEN_OUT.items()}

    def target(self, name: str) -> str:
        return str(self.by_name.get(name, {}).get("hip") or "")

    def native(self, enum: Enumeration) -> str:
        """ROCm's type, by a name that is no tag, for C."""
        return self.target(enum.names[-1])

    def functions(self, library: str) -> Iterator[tuple[Entry, list[Form]]]:
        for entry in (entry for entries in self.entries.values() for entry in entries):
            record = self.declarations[library].get(entry["cuda"])
            calls = record.get("calls", []) if isinstance(record, dict) else []
            if any(word in self.types for call in calls for word in re.findall(r"\w+", call)):
                yield entry, [Form.of(call) for call in calls]

    def declaration(self, enum: Enumeration) -> str:
        members = "".join(f"  {name} = {number},\n" for name, number in enum.members.items())
        aliases = "".join(f"typedef enum {enum.tag} {name};\n" for name in enum.names)
        return f"enum {enum.tag} {{\n{members}}};\n{aliases}"

    def into_rocm(self, enum: Enumeration) -> str:
        # Of two names for one number, the one with a target comes last and so stays.
        names = {enum.members[name]: name for name in sorted(enum.members, key=lambda name: bool(self.target(name)))}
        cases = "".join(_since(self.by_name[name], f"    case {name}: return {self.target(name)};\n")
                        for name in names.values() if self.target(name))
        lacking = [name for name in names.values() if not self.target(name) or "since" in self.by_name[name]]
        stops = "".join(f'  if (member == {name}) hipshiftStopAtLackingMember("{name}");\n'
                        for name in lacking if not enum.is_status)
        return (f"static inline {self.native(enum)} hipshiftInRocm_{enum.tag}({enum.tag} member) {{\n"
                f"  switch (member) {{\n{cases}    default: break;\n  }}\n{stops}"
                f"  return ({self.native(enum)})hipshiftNoMember();\n}}\n")

    def into_cuda(self, enum: Enumeration) -> str:
        names = {self.target(name): name for name in reversed(enum.members) if self.target(name)}
        cases = "".join(_since(self.by_name[name], f"    case {target}: return {name};\n")
                        for target, name in reversed((_ONLY_IN_ROCM.get(enum.tag, {}) | names).items()))
        other = (next(name for name in enum.members if name.endswith("_INTERNAL_ERROR")) if enum.is_status
                 else f"({enum.tag})hipshiftNoMember()")
        return (f"static inline {enum.tag} hipshiftInCuda_{enum.tag}({self.native(enum)} member) {{\n"
                f"  switch ((int)member) {{\n{cases}    default: return {other};\n  }}\n}}\n")

    def spelling(self, cuda_type: str) -> str:
        return re.sub(r"\w+", lambda word: word[0] if word[0] in self.types else self.target(word[0]) or word[0],
                      cuda_type)

    def adapter(self, entry: Entry, form: Form) -> str:
        parameters, arguments, before, after = [], [], "", ""
        for number, cuda_type in enumerate(form.parameters, 1):
            name = f"_{number}"
            parameters.append(f"{self.spelling(cuda_type)} {name}")
            if enum := self.types.get(cuda_type):
                arguments.append(f"hipshiftInRocm_{enum.tag}({name})")
            elif enum := self.types.get(cuda_type.removesuffix("*")):
                native = self.native(enum)
                before += f"  {native} {name}_given = ({native})0;\n"
                arguments.append(f"{name} ? &{name}_given : NULL")
                after += f"  if ({name} && _result == 0) *{name} = hipshiftInCuda_{enum.tag}({name}_given);\n"
            else:
                arguments.append(name)
        edited: Entry = next((call for call in entry.get("calls", []) if call["count"] == len(arguments)), {})
        passed = [re.sub(r"\$(\d+)", lambda place: arguments[int(place[1]) - 1], pattern)
                  for pattern in edited.get("pass", arguments)]
        call = f"{edited.get('hip', entry['hip'])}({', '.join(passed)})"
        if status := self.types.get(form.result):
            call = f"hipshiftInCuda_{status.tag}({call})"
        result = self.spelling(form.result)
        body = f"{before}  const {result} _result = {call};\n{after}  return _result;" if after else f"  return {call};"
        return f"HIPSHIFT_CONVERTING {result} {_adapter_name(entry)}({', '.join(parameters)}) {{\n{body}\n}}\n"

    def header(self, library: str) -> str:
        enums = [enum for enum in self.enumerations if enum.library == library]
        functions = [(entry, forms) for entry, forms in self.functions(library)
                     if entry["hip"] and entry["cuda"] not in self.written_out.get(library, ())]
        used = [*(entry for entry, _ in functions), *(self.by_name.get(name, {}) for e in enums for name in e.members)]
        includes = [_HEADERS[library], "hipshift/runtime/converting.h",
                    *sorted({entry["include"] for entry in used if "include" in entry})]
        if library in _BUILT_ON:
            includes.append(f"hipshift/numbered/{_BUILT_ON[library]}.h")
        passed = {self.types[word].tag for _, forms in self.functions(library) for form in forms
                  for word in re.findall(r"\w+", " ".join([form.result, *form.parameters])) if word in self.types}
        in_c = [self.declaration(enum) for enum in enums]
        in_c += [self.into_rocm(enum) + self.into_cuda(enum) for enum in enums if enum.tag in passed]
        in_cpp = [f"static inline {self.native(enum)} hipshiftInRocm({enum.tag} member) "
                  f"{{ return hipshiftInRocm_{enum.tag}(member); }}\n" for enum in enums if enum.is_status]
        for entry, forms in functions:
            for form in forms:
                is_in_c = form is forms[0] and not any("__half" in parameter for parameter in form.parameters)
                (in_c if is_in_c else in_cpp).append(_since(entry, self.adapter(entry, form)))
        return "".join([
            "// Made from hipshift's mappings: the enumerations that ROCm numbers differently, with CUDA's numbers,\n"
            "// and the calls that convert them.\n#pragma once\n#pragma GCC system_header\n\n",
            *(f"#include <{name}>\n" for name in includes),
            '\n#ifdef __cplusplus\nextern "C" {\n#endif\n', *in_c,
            '#ifdef __cplusplus\n}\nextern "C++" {\n', *in_cpp, "}\n#endif\n",
            f"\n#include <{_WRITTEN_OUT[library]}>\n" if library in _WRITTEN_OUT else ""])

    def headers(self) -> dict[str, str]:
        return {f"hipshift/numbered/{library}.h": self.header(library) for library in _HEADERS}

    def places_of_members(self, forms: list[Form]) -> list[int]:
        """Which arguments are members, if nothing else in the call has such a type."""
        (form, *others) = forms
        if others or form.result in self.types or any(p.removesuffix("*") in self.types and p not in self.types
                                                      for p in form.parameters):
            return []
        return [place for place, parameter in enumerate(form.parameters) if parameter in self.types]

    def rows(self, library: str) -> Iterator[tuple[str, str, str, str, list[int]]]:
        for name in self.written_out.get(library, ()):
            yield name, self.target(name), "other", name, []
        for enum in (enum for enum in self.enumerations if enum.library == library):
            for name in [*enum.names, *enum.members]:
                role = "status" if enum.is_status else "member" if name in enum.members else "other"
                yield name, self.target(name), role, name, []
        for entry, forms in self.functions(library):
            yield entry["cuda"], entry["hip"], "function", _adapter_name(entry), self.places_of_members(forms)
        # The runtime's header stays HIP's own, since few programs need more.
        for entry in self.entries[library] if library not in _FAMILIES[0] else ():
            if entry["hip"] == _HEADERS[library]:
                brought = [list(_HEADERS).index(name) for name in (library, _BUILT_ON.get(library)) if name]
                yield entry["cuda"], entry["hip"], "header", f"hipshift/numbered/{library}.h", brought

    def index(self) -> Iterator[str]:
        """A line for each name or header: its spellings in CUDA and ROCm, its library by name and number, its family,
        its role and its spelling in the output. Then the places of a function's members, or a header's libraries."""
        for family, libraries in enumerate(_FAMILIES):
            for library in libraries:
                place = f"{library} {list(_HEADERS).index(library)} {family}"
                yield from sorted(" ".join([cuda, hip or "-", place, role, output, *map(str, numbers)]) + "\n"
                                  for cuda, hip, role, output, numbers in self.rows(library))
