"""A program under construction, and what is known at one place in it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from .dice import Dice
from .scalars import SPELLINGS

FULL_MASK = "0xffffffffu"
BLOCK_SHAPES = [(32, 1, 1), (64, 1, 1), (64, 1, 1), (96, 1, 1), (128, 1, 1), (128, 1, 1), (160, 1, 1), (256, 1, 1),
                (16, 1, 1), (33, 1, 1), (48, 1, 1), (72, 1, 1), (100, 1, 1), (32, 2, 1), (32, 3, 1), (32, 4, 1),
                (16, 6, 1), (8, 8, 1), (64, 2, 1), (10, 7, 1), (48, 2, 1), (4, 4, 4), (8, 4, 3), (5, 3, 6), (32, 2, 2)]


class Value(NamedTuple):
    """`text` needs no parentheses as an operand or as a macro's argument."""
    text: str
    kind: str


class Program:
    def __init__(self, seed):
        self.seed = seed
        self.dice = Dice(seed)
        # A hand-off makes hipshift give each warp of the whole unit a wave, which would hide the faults of shared
        # waves, and it refuses to if a block has three dimensions. So hand-offs keep to a range of seeds.
        self.hands_off = seed % 1000 >= 950
        self.shape = self.dice.pick([shape for shape in BLOCK_SHAPES if shape[2] == 1 or not self.hands_off])
        self.threads = self.shape[0] * self.shape[1] * self.shape[2]
        self.blocks = self.dice.one_of(1, 2)
        self.headers = set()
        self.declarations = []
        self.slots = []
        self.dynamic_shared_bytes = 0
        self.names = 0
        self.idiom_weights = {}

    def name(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def macro_name(self):
        return self.name(f"P{self.seed}_MACRO")

    def declare(self, text):
        self.declarations.append(text)

    def spell(self, kind):
        if kind.endswith("*"):
            return self.spell(kind[:-1]) + " *"
        spelling = self.dice.pick(SPELLINGS[kind])
        if self.dice.chance(0.93):
            return spelling
        alias = self.name("Alias")
        self.declare(self.dice.one_of(f"typedef {spelling} {alias};", f"using {alias} = {spelling};"))
        return alias

    def slot(self, label):
        self.slots.append(label)
        return len(self.slots) - 1


class Lanes(NamedTuple):
    """The lanes of a warp that reach a place together."""
    mask: str  # what *_sync functions get, which may also name lanes that have exited or never existed
    members: str  # exactly those lanes
    all_32: bool = False
    whole_warp: bool = False  # every lane that exists
    whole_block: bool = False
    beside_others: bool = False  # other groups of the warp run the same instruction with masks of their own


@dataclass
class Scope:
    program: Program
    readable: list
    assignable: list
    lanes: Lanes = None  # None in a pure function, which sees only its parameters
    depth: int = 0

    @property
    def dice(self):
        return self.program.dice

    def nested(self, lanes, *visible):
        return replace(self, readable=[*self.readable, *visible], assignable=list(self.assignable), lanes=lanes,
                       depth=self.depth + 1)

    def define(self, lines, value):
        """Adds a variable's definition to `lines`. Later statements do not see it."""
        name = self.program.name("t")
        spelling = "auto" if self.dice.chance(0.25) else self.program.spell(value.kind)
        lines.append(f"{spelling} {name} = {value.text};")
        return Value(name, value.kind)

    def record(self, label, value):
        return f"record(out, {self.program.slot(label)}, gid, {value.text});  // {label}"

    def result(self, label, value):
        """Lines that record a value and offer it to later statements."""
        lines = []
        variable = self.define(lines, value)
        self.readable.append(variable)
        self.assignable.append(variable)
        return [*lines, self.record(label, variable)]


def indent(lines):
    return ["  " + line for line in lines]
