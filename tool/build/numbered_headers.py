"""Writes the headers hipshift/numbered/*.h, and the index of their names that lib/mapping/numbered_names.h reads.

Each declares the enumerations that ROCm numbers differently, with CUDA's names and numbers, and every function of its
library that takes or returns one. Those convert their arguments and call the mapping's target.
"""

import json
import re
from collections.abc import Iterator, Sequence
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
# What those headers take for granted, and C lacks.
_FOR_C = {"curand": "typedef struct __half { unsigned short x; } __half;\n",
          "cudnn": "#include <stdbool.h>\ntypedef struct miopenTensorArgument_t miopenTensorArgument_t;\n"}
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


@dataclass
class Row:
    """A name or a header in the index. NumberedName explains the fields."""
    cuda: str
    hip: str
    role: str
    output: str
    type: str = ""
    places: Sequence[int | str] = ()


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
        # Members that ROCm lacks, and the numbers that they get there.
        self.stand_ins = {name: number for header in sorted(root.glob("lib/compat/hipshift/libraries/*.h"))
                          for name, number in re.findall(r"^#define (hipshift\w+) \(\(\w+\)(\d+)\)",
                                                         header.read_text(), re.MULTILINE)}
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
            f"#ifndef __cplusplus\n{_FOR_C[library]}#endif\n" if library in _FOR_C else "",
            *(f"#include <{name}>\n" for name in includes),
            '\n#ifdef __cplusplus\nextern "C" {\n#endif\n', *in_c,
            '#ifdef __cplusplus\n}\nextern "C++" {\n', *in_cpp, "}\n#endif\n",
            f"\n#include <{_WRITTEN_OUT[library]}>\n" if library in _WRITTEN_OUT else ""])

    def chain(self, enum: Enumeration, scope: str) -> str:
        """An expression that gives CUDA's number for ROCm's member `_member`."""
        names = _ONLY_IN_ROCM.get(enum.tag, {}) | {self.target(name): name for name in reversed(enum.members)}
        tests = {self.stand_ins.get(target, scope + target): name for target, name in names.items() if target}
        return "".join(_since(self.by_name[name], f"      (int)_member == {target} ? {enum.members[name]} :\n")
                       for target, name in tests.items()) + "      (int)_member"

    def shared_header(self) -> str:
        """It names ROCm's members only where it is used, since a build may leave their library out."""
        in_cpp, in_c = [], []
        for native, enum in {self.native(enum): enum for enum in reversed(self.enumerations)}.items():
            known = next(self.target(name) for name in enum.members
                         if self.target(name) not in ("", *self.stand_ins) and "since" not in self.by_name[name])
            in_cpp.append(f"template <class T>\nconstexpr auto cudaNumber(T _member, int) -> decltype((int)T::{known})"
                          f" {{\n  return\n{self.chain(enum, 'T::')};\n}}\n")
            # A macro can hold no #if, so C gets the members that every ROCm has.
            chain = " ".join(re.sub(r"#if.*?#endif", "", self.chain(enum, ""), flags=re.DOTALL).split())
            in_c.append(f"#define HIPSHIFT_CUDA_NUMBER_{native} {chain}\n")
        return "".join([
            "// Made from hipshift's mappings: CUDA's numbers for the members that a program shares with code for "
            "ROCm.\n#pragma once\n#pragma GCC system_header\n\n#include <hip/hip_version.h>\n\n#ifdef __cplusplus\n"
            'extern "C++" {\nnamespace hipshift {\n',
            "// A macro or a template may serve other types too.\n"
            "template <class T>\nconstexpr const T& cudaNumber(const T& other, long) {\n  return other;\n}\n",
            *in_cpp, "}\n}\n#define HIPSHIFT_CUDA_NUMBER(Type, ...) ::hipshift::cudaNumber((__VA_ARGS__), 0)\n#else\n",
            *in_c, "#define HIPSHIFT_CUDA_NUMBER(Type, ...) \\\n"
            "  __extension__({ const Type _member = (__VA_ARGS__); HIPSHIFT_CUDA_NUMBER_##Type; })\n#endif\n"])

    def headers(self) -> dict[str, str]:
        return {"hipshift/numbered/shared.h": self.shared_header(),
                # For a member in an integer, whose file need not include its library.
                **{f"hipshift/numbered/shared_{library}.h":
                   f"#pragma once\n\n#include <{header}>\n#include <hipshift/numbered/shared.h>\n"
                   for library, header in _HEADERS.items()},
                **{f"hipshift/numbered/{library}.h": self.header(library) for library in _HEADERS}}

    def function_row(self, entry: Entry, forms: list[Form]) -> Row:
        (form, *others) = forms
        result = self.types.get(form.result)
        gives_one = result or any(p.removesuffix("*") in self.types and p not in self.types for p in form.parameters)
        places = [f"{place}:{self.native(self.types[parameter])}" for place, parameter in enumerate(form.parameters)
                  if parameter in self.types]
        return Row(entry["cuda"], entry["hip"], "function" if gives_one or others else "closed", _adapter_name(entry),
                   self.native(result) if result else "", places)

    def rows(self, library: str) -> Iterator[Row]:
        for name in self.written_out.get(library, ()):
            yield Row(name, self.target(name), "other", name)
        for enum in (enum for enum in self.enumerations if enum.library == library):
            for name in [*enum.names, *enum.members]:
                role = "status" if enum.is_status else "member" if name in enum.members else "other"
                yield Row(name, self.target(name), role, name, self.native(enum))
        for entry, forms in self.functions(library):
            yield self.function_row(entry, forms)
        # The runtime's header stays HIP's own, since few programs need more.
        for entry in self.entries[library] if library not in _FAMILIES[0] else ():
            if entry["hip"] == _HEADERS[library]:
                brought = [list(_HEADERS).index(name) for name in (library, _BUILT_ON.get(library)) if name]
                yield Row(entry["cuda"], entry["hip"], "header", f"hipshift/numbered/{library}.h", places=brought)

    def index(self) -> Iterator[str]:
        """A line for each row, with its library by name and number, and its family, after the first two fields."""
        for family, libraries in enumerate(_FAMILIES):
            for library in libraries:
                place = f"{library} {list(_HEADERS).index(library)} {family}"
                yield from sorted(" ".join([row.cuda, row.hip or "-", place, row.role, row.output, row.type or "-",
                                            *map(str, row.places)]) + "\n" for row in self.rows(library))
