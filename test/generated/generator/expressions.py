"""Random expression trees. They have no side effects and do not involve other threads."""

from . import ptx
from .disguises import apply, carry, function
from .model import Scope, Value
from .operations import FAMILIES
from .scalars import INTEGERS, NUMBERS, SPELLINGS, WIDE, constant, datum, fill, plain

PRODUCERS = {kind: [found for family in FAMILIES.values() if (found := [op for op in family if op.result == kind])]
             for kind in SPELLINGS}


def leaf(scope, kind):
    dice = scope.dice
    variables = [variable for variable in scope.readable if variable.kind == kind]
    if variables and dice.chance(0.55):
        return dice.pick(variables)
    integers = [variable for variable in scope.readable if variable.kind in INTEGERS]
    if kind in INTEGERS and integers and dice.chance(0.2 if scope.lanes else 0.8):
        return Value(f"(({plain(kind)}){dice.pick(integers).text})", kind)
    return Value(datum(dice, kind) if scope.lanes and dice.chance(0.85) else constant(dice, kind), kind)


def operate(scope, operation, depth):
    operands = [expression(scope, kind, depth - 1) for kind in operation.operands]
    return apply(scope.program, operation.result, operation.pattern, operands, disguised=0.25)


def instruct(scope, instruction, depth):
    _, signature, text = instruction
    result, *kinds = signature.split()
    operands = [below(scope, 41) if kind == "pos" else expression(scope, kind, depth - 1) for kind in kinds]
    return ptx.assembly(scope.program, result, text, operands)


def helper_call(scope, kind, depth):
    """A call to a new function with a random body."""
    dice, program = scope.dice, scope.program
    arguments = [expression(scope, each, depth - 2) for each in (kind, dice.pick(WIDE), dice.pick(NUMBERS))]
    # A lambda in the body would take $0 for its own parameter, so the parameters are copied to named variables.
    body = []
    inner = Scope(program, [], [])
    inner.readable += [inner.define(body, Value(f"${place}", each.kind)) for place, each in enumerate(arguments)]
    head = dice.one_of("", "if ($0) ", "for (int k = $0 ? 2 : 1; k > 0; --k) ")
    head = fill(head, [expression(inner, "bool", 1).text]) if head else ""
    changed = inner.readable[0].text
    body += [f"{head}{changed} = {expression(inner, kind, depth).text};", f"return {changed};"]
    return function(program, kind, arguments, body)


def expression(scope, kind, depth=2):
    dice = scope.dice
    if depth <= 0 or dice.chance(0.25):
        return leaf(scope, kind)
    if dice.chance(0.1):
        return carry(scope.program, expression(scope, kind, depth - 1))
    if scope.lanes and dice.chance(0.06):
        return helper_call(scope, kind, depth)
    instructions = [each for each in ptx.INSTRUCTIONS if each[1].split()[0] == kind]
    if instructions and dice.chance(0.05):
        return instruct(scope, dice.pick(instructions), depth)
    return operate(scope, dice.pick(dice.pick(PRODUCERS[kind])), depth)


def varied(scope, kind):
    """An expression that is likely to differ between lanes, without which moving it would show nothing."""
    if kind in WIDE and scope.dice.chance(0.6):
        return Value(f"({expression(scope, kind, 1).text} ^ {datum(scope.dice, kind)})", kind)
    return Value(datum(scope.dice, kind), kind) if scope.dice.chance(0.6) else expression(scope, kind)


def below(scope, limit):
    source = varied(scope, "u32") if scope.lanes else leaf(scope, "u32")
    return Value(f"({source.text} % {limit}u)", "u32")


def predicate(scope):
    """A condition that tends to split a warp, or to tell one warp from the next."""
    dice = scope.dice
    if dice.chance(0.5):
        return varied(scope, "bool")
    return Value(dice.one_of(f"(lane < {dice.between(1, 31)})", f"(tid % {dice.between(2, 7)} != 0)",
                             f"(tid < {dice.between(1, scope.program.threads)})", "(warp % 2 == 1)",
                             f"(tid != {dice.below(scope.program.threads)})"), "bool")


def summand(scope, kinds):
    """A value whose sums are exact in any order."""
    kind = scope.dice.pick(kinds)
    source = {"i32": "i16", "i64": "i32", "f32": "i8", "f64": "i32"}.get(kind)
    return Value(f"(({plain(kind)}){varied(scope, source).text})", kind) if source else varied(scope, kind)
