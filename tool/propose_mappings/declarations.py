"""What a set of headers declares, as Clang sees it: global functions, types, enumerators and macros."""

import dataclasses
import re
import subprocess
from typing import Optional


@dataclasses.dataclass
class Parameter:
    name: str
    type: str
    optional: bool


@dataclasses.dataclass
class Signature:
    result: str
    parameters: list[Parameter]
    is_template: bool

    def argument_counts(self) -> range:
        return range(sum(not p.optional for p in self.parameters), len(self.parameters) + 1)


@dataclasses.dataclass
class Declaration:
    kind: str  # as in mappings/schema.json
    signatures: list[Signature] = dataclasses.field(default_factory=list)
    fields: list[Parameter] = dataclasses.field(default_factory=list)
    enumerators: list[str] = dataclasses.field(default_factory=list)
    definition: str = ""  # a macro's body, or the type that an alias names
    value: Optional[int] = None


Declarations = dict[str, Declaration]

_NODE = re.compile(r"([ |`]*)-(\w+):? (.*)")
_NAME_AND_TYPE = re.compile(r"(\w*) '([^']*)'")
_TAG = re.compile(r"(?:struct|union|class) (\w+)")
_MACRO = re.compile(r"#define (\w+)(\([^)]*\))? ?(.*)")


@dataclasses.dataclass
class _Node:
    kind: str
    text: str
    children: list["_Node"]

    def name_and_type(self) -> tuple[str, str]:
        match = _NAME_AND_TYPE.search(self.text)
        return (match[1], match[2]) if match else ("", "")

    def all(self, kind: str) -> list["_Node"]:
        return [child for child in self.children if child.kind == kind]


def _parse_dump(dump: str) -> _Node:
    """Reads Clang's text dump. The JSON dump of the same headers is a hundred times slower to load."""
    path = [_Node("TranslationUnitDecl", "", [])]
    for line in dump.splitlines():
        match = _NODE.match(line)
        if match and (depth := len(match[1]) // 2 + 1) <= len(path):
            node = _Node(match[2], match[3], [])
            path[depth - 1].children.append(node)
            path[depth:] = [node]
    return path[0]


def _parameter(node: _Node) -> Parameter:
    name, spelling = node.name_and_type()
    return Parameter("" if name.isdigit() else name, spelling, node.text.endswith(" cinit"))


def _written_value(node: _Node) -> Optional[int]:
    if node.kind == "value":
        return int(node.text.split()[-1])
    return next((value for child in node.children if (value := _written_value(child)) is not None), None)


def _add_function(node: _Node, is_template: bool, found: Declarations) -> None:
    name, spelling = node.name_and_type()
    signature = Signature(spelling.split("(")[0].strip(), [_parameter(p) for p in node.all("ParmVarDecl")], is_template)
    if name and " prev " not in node.text and " implicit " not in node.text:
        found.setdefault(name, Declaration("function")).signatures.append(signature)


def _read_enum(node: _Node, found: Declarations) -> Declaration:
    enum = Declaration("type")
    value = -1
    for enumerator in node.all("EnumConstantDecl"):
        written = _written_value(enumerator)
        value = value + 1 if written is None else written
        name = enumerator.name_and_type()[0]
        found[name] = Declaration("constant", value=value)
        enum.enumerators.append(name)
    return enum


def _read_fields(record: _Node) -> list[Parameter]:
    fields = []
    for child in record.children:
        if child.kind == "FieldDecl" and " implicit " not in child.text:
            fields.append(_parameter(child))
        elif child.kind == "CXXRecordDecl":
            fields += _read_fields(child)
    return fields


def _collect(scope: _Node, found: Declarations) -> None:
    unnamed = None  # the body in `typedef struct { ... } name;`
    for node in scope.children:
        body, unnamed = unnamed, None
        if node.kind == "LinkageSpecDecl":
            _collect(node, found)
        elif node.kind == "FunctionDecl":
            _add_function(node, False, found)
        elif node.kind == "FunctionTemplateDecl":
            _add_function(node.all("FunctionDecl")[0], True, found)
        elif node.kind == "VarDecl":
            found[node.name_and_type()[0]] = Declaration("variable")
        elif node.kind in ("TypedefDecl", "TypeAliasDecl"):
            name, spelling = node.name_and_type()
            if spelling.split()[-1] != name:
                found[name] = Declaration("type", definition=spelling)
            elif body:
                found[name] = body
        elif node.kind == "EnumDecl":
            unnamed = _read_enum(node, found)
            if tag := re.search(r" ([A-Za-z_]\w*)(?: '.*)?$", node.text):
                found[tag[1]] = unnamed
        elif node.kind == "CXXRecordDecl":
            unnamed = Declaration("type", fields=_read_fields(node))
            tag = _TAG.search(node.text)
            if tag and tag[1] != "definition" and (unnamed.fields or tag[1] not in found):
                found[tag[1]] = unnamed


def read_headers(compiler: list[str], headers: list[str]) -> Declarations:
    """Compiles the headers as host C++. A macro hides a declaration of the same name, as it does in a program."""
    def run(*flags: str) -> str:
        return subprocess.run([*compiler, "-x", "c++", "-std=c++17", "-w", *flags, "-"], check=True, text=True,
                              input="".join(f"#include <{h}>\n" for h in headers), stdout=subprocess.PIPE).stdout

    found: Declarations = {}
    _collect(_parse_dump(run("-fsyntax-only", "-Xclang", "-ast-dump")), found)
    macros = {match[1]: match[3] for match in _MACRO.finditer(run("-E", "-dM"))}
    for name, body in macros.items():
        # #define cuMemAlloc cuMemAlloc_v2, or #define cuMemcpy __CUDA_API_PTDS(cuMemcpy)
        alias = re.fullmatch(r"(\w+)|__\w+\((\w+)\)", body.strip())
        aliased = found.get(alias[1] or alias[2]) if alias else None
        found[name] = aliased or Declaration("macro", definition=body)
    return found
