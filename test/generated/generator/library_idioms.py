"""Statements that use cooperative groups or CUB."""

from .block_idioms import BARRIER
from .expressions import below, predicate, summand
from .model import Value
from .scalars import FLOATS, WIDE, plain


def tile(scope):
    dice, program, lines = scope.dice, scope.program, []
    sizes = [size for size in (2, 4, 8, 16, 32, 32) if program.threads % size == 0] or [1]
    program.headers |= {"cooperative_groups.h", "cooperative_groups/reduce.h", "cooperative_groups/scan.h"}
    program.declare("namespace cg = cooperative_groups;")
    size, group = dice.pick(sizes), program.name("tile")
    spelling = dice.one_of("auto", f"cg::thread_block_tile<{size}>")
    lines.append(f"{spelling} {group} = cg::tiled_partition<{size}>(cg::this_thread_block());")
    value = scope.define(lines, summand(scope, WIDE + FLOATS))
    kind, number, condition = value.kind, value.text, predicate(scope).text
    combine = dice.pick(["plus", "less", "greater"] + (["bit_xor", "bit_or"] if kind in WIDE else []))
    label, text, kind = dice.one_of(
        *((name, f"{group}.{name}({number}, {dice.below(size)})", kind)
          for name in ("shfl", "shfl_up", "shfl_down", "shfl_xor")),
        *((name, f"cg::{name}({group}, {number}, cg::{combine}<{plain(kind)}>())", kind)
          for name in ("reduce", "reduce", "inclusive_scan")),
        ("exclusive_scan", f"cg::exclusive_scan({group}, {number})", kind),
        ("ballot", f"{group}.ballot({condition})", "u32"),
        *((name, f"({group}.{name}({condition}) != 0)", "bool") for name in ("any", "all")),
        ("match_any", f"{group}.match_any({below(scope, 3).text})", "u32"),
        ("rank", f"((unsigned)({group}.meta_group_rank() * 100 + {group}.thread_rank() + {group}.size()))", "u32"))
    return lines + scope.result(f"tile-{label}", Value(text, kind))


def cub(scope):
    dice, program, lines = scope.dice, scope.program, []
    value = scope.define(lines, summand(scope, WIDE + FLOATS))
    level = "Warp" if program.threads % 32 == 0 and dice.chance(0.6) else "Block"
    work, name, (x, y, z) = dice.one_of("Reduce", "Scan"), program.name("Collective"), program.shape
    program.headers.add(f"cub/{level}/{level}_{work}.cuh".lower())
    if level == "Warp":
        size = dice.one_of(32, 32, 16, 8)
        shape = "" if size == 32 and dice.chance(0.6) else f", {size}"
    else:
        size = program.threads
        algorithm = dice.one_of("RAKING", "WARP_REDUCTIONS" if work == "Reduce" else "WARP_SCANS" if size % 32 == 0
                                else "RAKING")
        shape = f", {x}" if y * z == 1 else f", {x}, cub::BLOCK_{work.upper()}_{algorithm}, {y}, {z}"
    lines += [f"using {name} = cub::{level}{work}<{plain(value.kind)}{shape}>;",
              f"__shared__ {name}::TempStorage storage{name}[kThreads / {size}];"]
    instance, total = f"{name}(storage{name}[tid / {size}])", program.name("total")
    if work == "Reduce":
        lines += [f"{plain(value.kind)} {total} = {instance}.Sum({value.text});", f"if (tid % {size}) {total} = 0;"]
    else:
        lines += [f"{plain(value.kind)} {total};",
                  f"{instance}.{dice.one_of('In', 'Ex')}clusiveSum({value.text}, {total});"]
    return [*lines, *scope.result(f"cub-{level}{work}", Value(total, value.kind)), BARRIER]
