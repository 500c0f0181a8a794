"""What a set of headers declares, as Clang sees it: global functions, types, enumerators and macros."""

import dataclasses
import re
import subprocess
from typing import Iterator


@dataclasses.dataclass
class Parameter:
    name: str
    type: str
    optional: bool


@dataclasses.dataclass
class Field:
    path: str  # as it is written after a dot: "res.linear.devPtr"; the name of an anonymous union is empty
    type: str  # empty for a structure or union without a name, whose own fields follow


@dataclasses.dataclass
class Signature:
    result: str
    parameters: list[Parameter]
    template_parameters: list[str]

    def argument_counts(self) -> range:
        return range(sum(not p.optional for p in self.parameters), len(self.parameters) + 1)


@dataclasses.dataclass
class Declaration:
    kind: str  # as in mappings/schema.json
    signatures: list[Signature] = dataclasses.field(default_factory=list)
    fields: list[Field] = dataclasses.field(default_factory=list)
    enumerators: list[str] = dataclasses.field(default_factory=list)
    definition: str = ""  # a macro's body, or the type that an alias names
    number: int | None = None  # an enumerator's value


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


def _add_function(node: _Node, template_parameters: list[str], found: Declarations) -> None:
    name, spelling = node.name_and_type()
    parameters = [_parameter(p) for p in node.all("ParmVarDecl")]
    signature = Signature(spelling.split("(")[0].strip(), parameters, template_parameters)
    if name and " prev " not in node.text and " implicit " not in node.text:
        found.setdefault(name, Declaration("function")).signatures.append(signature)


def _values(node: _Node) -> Iterator[int]:
    """Those that Clang has computed for the expressions in a node, outermost first."""
    for child in node.children:
        if child.kind == "value" and child.text.startswith("Int "):
            yield int(child.text.split()[1])
        yield from _values(child)


def _read_enum(node: _Node, found: Declarations) -> Declaration:
    enum = Declaration("type")
    number = -1
    for enumerator in node.all("EnumConstantDecl"):
        name = enumerator.name_and_type()[0]
        number = next(_values(enumerator), number + 1)
        found[name] = Declaration("constant", number=number)
        enum.enumerators.append(name)
    return enum


def _read_fields(record: _Node) -> list[Field]:
    fields: list[Field] = []
    inner: list[Field] = []  # of the nested type that was declared last
    for child in record.children:
        if child.kind == "CXXRecordDecl":
            inner = _read_fields(child)
        elif child.kind == "FieldDecl":
            name, spelling = child.name_and_type()
            if " implicit " in child.text:
                fields += [Field("", ""), *(Field(f".{field.path}", field.type) for field in inner)]
            elif inner:
                fields += [Field(name, ""), *(Field(f"{name}.{field.path}", field.type) for field in inner)]
            else:
                fields.append(Field(name, spelling))
            inner = []
    return fields


def _collect(scope: _Node, found: Declarations) -> None:
    unnamed = None  # the body in `typedef struct { ... } name;`
    for node in scope.children:
        body, unnamed = unnamed, None
        if node.kind == "LinkageSpecDecl":
            _collect(node, found)
        elif node.kind == "FunctionDecl":
            _add_function(node, [], found)
        elif node.kind == "FunctionTemplateDecl":
            names = [child.text.split()[-1] for child in node.children if child.kind.endswith("ParmDecl")]
            _add_function(node.all("FunctionDecl")[0], names, found)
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
