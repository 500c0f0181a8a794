"""Statements in which a thread works alone."""

from . import ptx
from .disguises import apply, maybe_carry, update
from .expressions import expression, instruct, operate
from .model import Value
from .operations import FAMILIES
from .scalars import FLOATS, NARROW, WIDE, datum, fill, plain, width


def compute(scope):
    """Several operations, since there are hundreds to reach and each is cheap."""
    dice, lines = scope.dice, []
    for _ in range(dice.between(2, 4)):
        family = dice.weighted({name: 2 + len(operations) // 20 for name, operations in FAMILIES.items()})
        operation = dice.pick(FAMILIES[family])
        lines += scope.result(operation.label(family), operate(scope, operation, dice.between(1, 3)))
    return lines


def inline_ptx(scope):
    instruction = scope.dice.pick(ptx.INSTRUCTIONS)
    return scope.result("ptx-" + instruction[0], instruct(scope, instruction, 2))


def assign(scope):
    variable = scope.dice.pick(scope.assignable)
    sign = scope.dice.one_of("=", "+=", "^=", "*=") if variable.kind in ("u32", "u64") else "="
    return [f"{variable.text} {sign} {expression(scope, variable.kind, 3).text};", scope.record("assign", variable)]


# C++ leaves the next two undefined, and nvcc is reliable only while its optimiser knows nothing of the operands and
# nothing is computed from the result. So they take fresh data, and later statements do not see what they give.

def opaque(scope, lines, text, kind):
    value = maybe_carry(scope.program, Value(text, kind))
    return scope.define(lines, value) if scope.dice.chance(0.5) else value


def long_shift(scope):
    dice, program, lines = scope.dice, scope.program, []
    kind = dice.pick(WIDE * 3 + NARROW)
    promoted = kind if kind in WIDE else "i32"
    bits, count_kind = width(promoted), dice.one_of("i32", "u32", "u32", "u8", "u16", "u64")
    form = dice.one_of("plain", "plain", "compound", "mask") if kind in WIDE else "plain"
    limit = bits + 1 if form == "mask" else dice.one_of(bits + 2, 2 * bits + 3, 250)
    count = opaque(scope, lines, f"(({plain(count_kind)})({datum(dice, 'u32')} % {limit}))", count_kind)
    if form == "mask":
        suffix = "u" if bits == 32 else "ull"
        pattern = dice.one_of(f"((1{suffix} << $0) - 1)", f"(~0{suffix} >> ({bits} - $0))", f"(~0{suffix} << $0)")
        shifted = apply(program, f"u{bits}", pattern, [count])
    else:
        operands, sign = [opaque(scope, lines, datum(dice, kind), kind), count], dice.one_of("<<", ">>")
        shifted = (update(scope, lines, operands, [f"$0 {sign}= $1;"]) if form == "compound"
                   else apply(program, promoted, f"($0 {sign} $1)", operands))
    return [*lines, scope.record("long-shift", maybe_carry(program, shifted))]


def float_to_integer(scope):
    dice, program, lines = scope.dice, scope.program, []
    source, target = dice.pick(FLOATS), dice.pick(WIDE * 4 + NARROW)
    value = opaque(scope, lines, datum(dice, source), source)
    operand = dice.one_of("$0", "$0", "$0", "floor($0)", "rint($0)", "($0 * 4)")
    spelling, label = program.spell(target), f"{source}-to-{target}"
    if dice.chance(0.3):
        name = program.name("t")
        lines.append(f"{spelling} {name} = {fill(operand, [value.text])};")
        return [*lines, scope.record(label, Value(name, target))]
    pattern = dice.one_of(f"(({spelling}){operand})", f"static_cast<{spelling}>({operand})")
    return [*lines, scope.record(label, maybe_carry(program, apply(program, target, pattern, [value])))]
