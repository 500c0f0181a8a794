"""Pairs CUDA names with ROCm names, and says how a pair's parameters differ."""

import re
from typing import Iterator, Optional

from declarations import Declaration, Declarations, Signature
from libraries import Library

Pairs = dict[str, str]


def _loosely(name: str) -> str:
    """HIP_DEVICE_ATTRIBUTE_WARP_SIZE and hipDeviceAttributeWarpSize both give deviceattributewarpsize."""
    name = re.sub(r"(_v\d|_t|_st|_enum)+$", "", name)
    return re.sub("^hip", "", name.lower().replace("_", ""))


def _interchangeable(cuda: Declaration, hip: Declaration) -> bool:
    kinds = {cuda.kind, hip.kind}
    return len(kinds) == 1 or ("macro" in kinds and not kinds & {"type", "function"})


def pair_by_name(library: Library, cuda: Declarations, hip: Declarations) -> Pairs:
    by_loose_name: dict[str, list[str]] = {}
    for name in sorted(hip, key=lambda n: (n.isupper(), not n.endswith("_t"), len(n))):
        if name.lower().startswith("hip"):
            by_loose_name.setdefault(_loosely(name), []).append(name)
    pairs = {}
    for name, declaration in cuda.items():
        guesses = library.guesses(name)
        for guess in guesses + [other for g in guesses for other in by_loose_name.get(_loosely(g), [])]:
            if guess in hip and _interchangeable(declaration, hip[guess]):
                pairs[name] = guess
                break
    return pairs


def resolve(name: str, known: Declarations) -> Optional[Declaration]:
    """The declaration behind a chain of aliases."""
    declaration = known.get(name)
    while declaration and (aliased := re.sub(r"^(struct|enum|union) ", "", declaration.definition)) in known:
        if known[aliased] is declaration:
            break
        declaration = known[aliased]
    return declaration


def _canonical(spelling: str, known: Declarations, expanding: tuple[str, ...] = ()) -> str:
    def expand(word: re.Match[str]) -> str:
        alias = known.get(word[0])
        if not alias or alias.kind != "type" or not alias.definition or word[0] in expanding:
            return word[0]
        return _canonical(alias.definition, known, (*expanding, word[0]))

    return re.sub(r"\b(struct|enum|union|__restrict)\b| |const$", "", re.sub(r"\w+", expand, spelling))


class Comparison:
    """Compares CUDA functions, as they read after translation, with ROCm's."""

    def __init__(self, cuda: Declarations, hip: Declarations, pairs: Pairs) -> None:
        self._cuda, self._hip, self._pairs = cuda, hip, pairs

    def differences(self, cuda_name: str, hip_name: str) -> Iterator[str]:
        cuda, hip = resolve(cuda_name, self._cuda), resolve(hip_name, self._hip)
        if not cuda or not hip:
            return
        for signature in cuda.signatures:
            closest = min((self._signature_differences(signature, other) for other in hip.signatures),
                          key=len, default=["not a function"])
            yield from closest

    def _same_type(self, cuda: str, hip: str) -> bool:
        translated = re.sub(r"\w+", lambda word: self._pairs.get(word[0], word[0]), cuda)
        return _canonical(translated, self._hip) == _canonical(hip, self._hip)

    def _signature_differences(self, cuda: Signature, hip: Signature) -> list[str]:
        if not set(cuda.argument_counts()) <= set(hip.argument_counts()):
            return [f"takes ({', '.join(p.type + '=' * p.optional for p in cuda.parameters)})"] * 99
        found = [] if self._same_type(cuda.result, hip.result) else [f"returns {cuda.result} -> {hip.result}"]
        hip_names = [p.name for p in hip.parameters]
        for index, (ours, theirs) in enumerate(zip(cuda.parameters, hip.parameters)):
            if not self._same_type(ours.type, theirs.type):
                found.append(f"{ours.name}: {ours.type} -> {theirs.type}")
            elif ours.name and ours.name != theirs.name and ours.name in hip_names:
                found.append(f"{ours.name}: argument {index + 1} -> {hip_names.index(ours.name) + 1}")
        return found
