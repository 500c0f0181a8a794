"""Statements that every thread of a block must reach. Each ends with a barrier, so that it may run in a loop."""

from .disguises import apply
from .expressions import expression, predicate, summand, varied
from .model import Value
from .scalars import FLOATS, NUMBERS, WIDE, plain

BARRIER = "__syncthreads();"
# What is written, the wider type that reads it back, its size in elements, and the parts of it that may be read.
PUNS = [("u8", "uchar4", 4, "xyzw"), ("i16", "short2", 2, "xy"), ("u32", "uint2", 2, "xy"), ("i32", "int4", 4, "xyzw"),
        ("f32", "float4", 4, "xyzw"), ("f64", "double2", 2, "xy"), ("f16", "__half2", 2, "xy")]


def shared_array(scope, lines, kind):
    """The name of an array with an element for each thread."""
    program = scope.program
    name, spelling, form = program.name("shared"), program.spell(kind), scope.dice.below(4)
    if form < 2:
        lines.append(f"__shared__ __align__(16) {spelling} {name}[kThreads];")
        return name
    program.dynamic_shared_bytes = 8 * program.threads
    if form == 2:
        lines.append(f"extern __shared__ __align__(16) {spelling} {name}[];")
    else:
        lines += [f"extern __shared__ __align__(16) unsigned char {name}_bytes[];",
                  f"{spelling} *{name} = reinterpret_cast<{spelling} *>({name}_bytes);"]
    return name


def block_exchange(scope):
    dice, lines, kind = scope.dice, [], scope.dice.pick(NUMBERS)
    name = shared_array(scope, lines, kind)
    source = dice.one_of("kThreads - 1 - tid", f"(tid + {dice.between(1, 70)}) % kThreads", "tid / 2", "warp")
    return [*lines, f"{name}[tid] = {varied(scope, kind).text};", BARRIER,
            *scope.result("shared", Value(f"{name}[{source}]", kind)), BARRIER]


def punned_exchange(scope):
    lines, (kind, vector, size, parts) = [], scope.dice.pick(PUNS)
    name = shared_array(scope, lines, kind)
    read = f"{vector} {name}_wide = reinterpret_cast<{vector} *>({name})[tid % (kThreads / {size})];"
    return [*lines, f"{name}[tid] = {varied(scope, kind).text};", BARRIER, read,
            *scope.result("punned", Value(f"{name}_wide.{scope.dice.pick(parts)}", kind)), BARRIER]


def counting_barrier(scope):
    name = "syncthreads_" + scope.dice.one_of("count", "and", "or")
    pattern = f"__{name}($0)" if name.endswith("count") else f"(__{name}($0) ? 1 : 0)"
    return scope.result(name, apply(scope.program, "i32", pattern, [predicate(scope)]))


def block_sum(scope):
    lines, value = [], summand(scope, WIDE + FLOATS)
    name, threads = shared_array(scope, lines, value.kind), scope.program.threads
    if threads % 32 or scope.dice.chance(0.3):
        lines += [f"{name}[tid] = {value.text};", BARRIER,
                  f"for (int step = {1 << (threads - 1).bit_length() - 1}; step > 0; step /= 2) {{",
                  f"  if (tid < step && tid + step < kThreads) {name}[tid] += {name}[tid + step];", f"  {BARRIER}", "}"]
    else:
        part, size = scope.define(lines, value).text, scope.dice.one_of("32", "warpSize")
        fold = (f"for (int step = {size} / 2; step > 0; step /= 2) "
                f"{part} += __shfl_down_sync({scope.lanes.mask}, {part}, step);")
        lines += [fold, f"if (lane == 0) {name}[warp] = {part};", BARRIER, "if (warp == 0) {",
                  f"  {part} = lane < kThreads / {size} ? {name}[lane] : 0;", f"  {fold}",
                  f"  if (lane == 0) {name}[0] = {part};", "}", BARRIER]
    return [*lines, *scope.result("block-sum", Value(f"{name}[0]", value.kind)), BARRIER]


def hand_off(scope):
    """Each warp waits for a flag from its neighbour, which relies on warps making progress on their own."""
    dice, name, warps = scope.dice, scope.program.name("relay"), (scope.program.threads + 31) // 32
    first, previous = dice.one_of((0, "warp - 1"), (warps - 1, "warp + 1"))
    flag, wait, signal = dice.one_of(
        ("volatile int", f"{name}_ready[{previous}] == 0", f"{name}_ready[warp] = 1;"),
        ("int", f"atomicAdd(&{name}_ready[{previous}], 0) == 0", f"atomicExch(&{name}_ready[warp], 1);"))
    return [f"__shared__ {flag} {name}_ready[{warps}];", f"__shared__ volatile unsigned {name}[{warps}];",
            f"if (lane == 0) {name}_ready[warp] = 0;", BARRIER,
            f"{plain('u32')} {name}_sum = {expression(scope, 'u32').text};",
            f"if (warp != {first}{dice.one_of('', ' && lane == 0')}) {{", f"  while ({wait}) {{}}",
            "  __threadfence_block();", f"  {name}_sum += 3 * {name}[{previous}];", "}",
            "if (lane == 0) {", f"  {name}[warp] = {name}_sum;", "  __threadfence_block();", f"  {signal}", "}",
            BARRIER, *scope.result("hand-off", Value(f"{name}_sum", "u32"))]
