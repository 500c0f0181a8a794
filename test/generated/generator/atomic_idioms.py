"""Atomics whose final result is the same in any order. What they return is never recorded."""

from .block_idioms import BARRIER
from .disguises import apply, function
from .expressions import below, predicate, summand, varied
from .model import Value
from .scalars import plain

KINDS = {"Add": ["i32", "u32", "u64", "f32", "f64", "f16"], "Sub": ["i32", "u32"], "Inc": ["u32"], "Dec": ["u32"],
         "Min": ["i32", "u32", "i64", "u64"], "Max": ["i32", "u32", "i64", "u64"], "And": ["i32", "u32", "u64"],
         "Or": ["i32", "u32", "u64"], "Xor": ["i32", "u32", "u64"], "CAS": ["u16", "i32", "u32", "u64"]}


def atomic_update(scope, name, kind, cells):
    """A statement that updates one of the first four `cells`."""
    dice, program = scope.dice, scope.program
    if name in ("Inc", "Dec"):
        value = Value(dice.one_of("0u", "5u", "17u", "100u", "0xffffffffu"), kind)
    elif kind == "f16":
        value = Value("__float2half(1.0f)", kind)  # equal terms round alike in any order
    else:
        value = summand(scope, [kind]) if name in ("Add", "Sub") else varied(scope, kind)
    cell = Value(f"({cells} + {below(scope, dice.between(1, 4)).text})", kind + "*")
    if name == "CAS":
        merged = dice.one_of("seen ^ $1", "seen > $1 ? seen : $1", "(unsigned long long)seen + $1")
        body = [f"{plain(kind)} old = 0, seen;", "do {", "  seen = old;",
                f"  old = atomicCAS($0, seen, ({plain(kind)})({merged}));", "} while (old != seen);", "return old;"]
        call = function(program, kind, [cell, value], body)
    else:
        call = apply(program, kind, f"atomic{name}($0, $1)", [cell, value])
    return f"if ({predicate(scope).text}) {call.text};" if dice.chance(0.5) else f"{call.text};"


def choose(dice):
    name = dice.pick([*KINDS, "Add", "Add", "CAS"])
    return name, dice.pick(KINDS[name])


def global_atomic(scope):
    name, kind = choose(scope.dice)
    slot = scope.program.slot(f"atomic{name}-{kind}")
    return [atomic_update(scope, name, kind, f"reinterpret_cast<{plain(kind)} *>(out + {slot} * kMaxThreads)")]


def shared_atomic(scope):
    name, kind = choose(scope.dice)
    cells = scope.program.name("cells")
    start = ("__float2half(0.0f)" if kind == "f16"
             else (summand(scope, [kind]) if name in ("Add", "Sub") else varied(scope, kind)).text)
    return [f"__shared__ {scope.program.spell(kind)} {cells}[4];", f"if (tid < 4) {cells}[tid] = {start};", BARRIER,
            atomic_update(scope, name, kind, cells), BARRIER,
            *scope.result(f"shared-atomic{name}-{kind}", Value(f"{cells}[tid % 4]", kind)), BARRIER]
