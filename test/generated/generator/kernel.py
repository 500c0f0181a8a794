"""The whole program of one seed: its declarations, its kernel and the launch."""

from . import block_idioms, control, library_idioms, ptx
from .disguises import apply, named_constant
from .model import FULL_MASK, Lanes, Program, Scope, Value, indent
from .scalars import NUMBERS, datum

CUB_PERIOD = 50  # CUB is slow to compile, so only the last seed of this many uses it


def thread_ids(program, uses_warps):
    dice, (x, y, z) = program.dice, program.shape
    tid = ("threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)" if z > 1 else
           dice.one_of("threadIdx.y * blockDim.x + threadIdx.x", f"threadIdx.x + {x} * threadIdx.y") if y > 1 else
           "threadIdx.x")
    size = dice.one_of("warpSize" if uses_warps else "32", named_constant(program, "int", 32))
    lanes = [f"($0 % {size})", f"($0 & ({size} - 1))", "($0 & 0x1f)", f"($0 - $0 / {size} * {size})"]
    warps = [f"($0 / {size})", f"($0 / {size})", "($0 >> 5)"]
    if x % 32 == 0 or y * z == 1:
        lanes += [f"(threadIdx.x % {size})", "(threadIdx.x & 31)"]
    if x == 32 and z == 1:
        lanes.append("(+threadIdx.x)")
        warps.append("(+threadIdx.y)")
    if uses_warps:
        warps.append(f"__shfl_sync({FULL_MASK}, $0 / 32, 0)")
    lane, warp = (apply(program, "i32", dice.pick(patterns), [Value("tid", "i32")], 0.3) for patterns in (lanes, warps))
    if uses_warps and dice.chance(0.2):
        lane = ptx.lane_register(program, "laneid")
    return [f"const int tid = {tid};", "const int gid = blockIdx.x * kThreads + tid;",
            f"const int lane = {lane.text};", f"const int warp = {warp.text};"]


def starting_lanes(program, lines):
    full, rest = named_constant(program, "unsigned", FULL_MASK), program.threads % 32
    if not rest:
        return Lanes(full, f"({full})", all_32=True, whole_warp=True, whole_block=True)
    lines.append(f"const unsigned present = warp == kThreads / 32 ? {(1 << rest) - 1:#x}u : {full};")
    return Lanes(program.dice.one_of(full, "present"), "present", whole_warp=True, whole_block=True)


def kernel_body(program):
    dice = program.dice
    uses_warps = dice.chance(0.75)
    program.idiom_weights = control.choose_weights(dice, uses_warps)
    lines = thread_ids(program, uses_warps)
    scope = Scope(program, [Value(name, "i32") for name in ("tid", "lane", "warp")], [], starting_lanes(program, lines))
    for kind in ("u32", dice.pick(NUMBERS), dice.pick(NUMBERS)):
        scope.assignable.append(scope.define(lines, Value(datum(dice, kind), kind)))
    scope.readable += scope.assignable
    lines += control.statements(scope, dice.between(3, 6))
    if program.hands_off:
        lines += block_idioms.hand_off(scope)
    if program.seed % CUB_PERIOD == CUB_PERIOD - 1:
        lines += library_idioms.cub(scope) + library_idioms.cub(scope)
    if uses_warps and dice.chance(0.15):
        lines += control.early_return(scope)
    return lines + control.statements(scope, 2)


def generate(seed):
    """The headers that the program needs, and its text."""
    program = Program(seed)
    body = kernel_body(program)
    bounds = program.dice.one_of("", "", "__launch_bounds__(kThreads) ")
    template, arguments = program.dice.one_of(("", ""), ("", ""), ("template <int kThreads>\n", f"<{program.threads}>"))
    labels = ", ".join(f'"{label}"' for label in program.slots)
    grid = f"{program.blocks}, dim3{program.shape}, {program.dynamic_shared_bytes}"
    threads = program.blocks * program.threads
    return program.headers, "\n".join([
        f"namespace program{seed} {{",
        *([] if template else [f"constexpr int kThreads = {program.threads};"]),
        *dict.fromkeys(program.declarations),
        f"{template}__global__ void {bounds}kernel{seed}(const Inputs *in, Cell *out) {{", *indent(body), "}",
        "void launch(const Inputs *in, Cell *out) {",
        f"  kernel{seed}{arguments}<<<{grid}>>>(in, out);", "}",
        f"const char *const labels[] = {{{labels}}};",
        f"const Program program = {{{seed}, launch, {threads}, {len(program.slots)}, labels}};",
        f"}}  // namespace program{seed}", ""])
