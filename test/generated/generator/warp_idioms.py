"""Statements in which the lanes of `scope.lanes` work together. None keeps a value from a lane outside them."""

from . import ptx
from .disguises import apply, maybe_carry, named_constant, update
from .expressions import below, expression, predicate, summand, varied
from .model import Value
from .scalars import FLOATS, HALVES, NUMBERS, WIDE

SHUFFLED = WIDE + FLOATS + ["i32", "u32", "f32"] + HALVES


def collective(scope, kind, name, operands, tail=""):
    """A call of a *_sync function. A disguise may take the mask as a parameter, or hold a constant one itself."""
    mask = scope.lanes.mask
    if scope.lanes.mask != scope.lanes.members and scope.lanes.whole_warp and scope.dice.chance(0.6):
        arguments = [mask, *(f"${place}" for place in range(len(operands)))]
    else:
        operands = [Value(mask, "u32"), *operands]
        arguments = [f"${place}" for place in range(len(operands))]
    return apply(scope.program, kind, f"{name}({', '.join(arguments)}{tail})", operands)


def ballot_of(scope, condition):
    votes = collective(scope, "u32", "__ballot_sync", [condition])
    return Value(f"({votes.text} & {scope.lanes.members})", "u32") if scope.lanes.beside_others else votes


def some_member(scope):
    members = scope.lanes.members
    if scope.lanes.all_32:
        return scope.dice.one_of("0", "0", "31", str(scope.dice.below(32)))
    return scope.dice.one_of(f"(__ffs({members}) - 1)", f"(31 - __clz({members}))")


def shuffle(scope):
    dice, lines = scope.dice, []
    value = scope.define(lines, varied(scope, dice.pick(SHUFFLED)))
    size, mode = dice.one_of(32, 32, 32, 16, 8, 4, 2), dice.one_of("", "_up", "_down", "_xor")
    limit = size if mode else 70
    step = scope.define(lines, below(scope, limit) if dice.chance(0.3) else Value(str(dice.below(limit)), "i32"))
    tail = (dice.one_of("", "", ", 32", ", warpSize") if size == 32
            else ", " + named_constant(scope.program, "int", size))
    moved = collective(scope, value.kind, f"__shfl{mode}_sync", [value, step], tail)
    if not scope.lanes.all_32:
        by = step.text
        source = {"": f"lane / {size} * {size} + {by} % {size}", "_xor": f"lane ^ {by}",
                  "_up": f"lane % {size} >= {by} ? lane - {by} : lane",
                  "_down": f"lane % {size} + {by} < {size} ? lane + {by} : lane"}[mode]
        moved = scope.define(lines, moved)
        moved = Value(f"(({scope.lanes.members} >> ({source})) & 1 ? {moved.text} : {value.text})", value.kind)
    return lines + scope.result("shfl" + mode, moved)


def shuffle_loop(scope):
    if not scope.lanes.all_32:
        return shuffle(scope)
    dice, lines, mask = scope.dice, [], scope.lanes.mask
    value = summand(scope, WIDE + FLOATS)
    size = dice.one_of("32", "warpSize", "warpSize", "16", "8")
    tail = "" if size in ("32", "warpSize") and dice.chance(0.7) else f", {size}"
    combine = dice.one_of("$0 += other;", "$0 += other;", "$0 = max($0, other);", "if (other < $0) $0 = other;")
    mode, operands = dice.one_of("xor", "down", "up"), [value, Value(mask, "u32")]
    fetch = f"auto other = __shfl_{mode}_sync($1, $0, step{tail});"
    if mode == "up":
        operands.append(Value("lane", "i32"))
        body = [f"for (int step = 1; step < {size}; step *= 2) {{", f"  {fetch}",
                f"  if ($2 % {size} >= step) {{ {combine} }}", "}"]
    else:
        body = [f"for (int step = {size} / 2; step > 0; step >>= 1) {{", f"  {fetch}", f"  {combine}", "}"]
    total = update(scope, lines, operands, body)
    return lines + scope.result(f"shfl_{mode}-loop", total)


def vote(scope):
    dice, lines = scope.dice, []
    condition = predicate(scope) if dice.chance(0.8) else below(scope, 3)
    if not scope.lanes.beside_others and dice.chance(0.35):
        name = dice.one_of("any", "all", "uni")
        verdict = collective(scope, "i32", f"__{name}_sync", [condition])
        return scope.result(name, Value(f"({verdict.text} != 0)", "bool"))
    votes = maybe_carry(scope.program, ballot_of(scope, condition))
    if dice.chance(0.5):
        votes = scope.define(lines, votes)
    kind, pattern = dice.one_of(("u32", "$0"), ("u32", "(~$0)"), ("i32", "__popc($0)"), ("i32", "__ffs($0)"),
                                ("i32", "__clz($0)"), ("u32", "__brev($0)"), ("i32", "__popc($0 & ((1u << $1) - 1))"),
                                ("u32", "(($0 >> $1) & 1)"), ("bool", "($0 == 0xffffffff)"), ("u32", "($0 << $1)"))
    return lines + scope.result("ballot", apply(scope.program, kind, pattern, [votes, Value("lane", "i32")], 0.3))


def peers(scope):
    kind = scope.dice.one_of("u32", "i32", "u64", "f32")
    key = below(scope, scope.dice.between(1, 6)).text
    key = {"u32": key, "i32": f"((int){key} - 2)", "u64": f"((unsigned long long){key} << 31)",
           "f32": f"((float){key})"}[kind]
    found = collective(scope, "u32", "__match_any_sync", [Value(key, kind)])
    return Value(f"({found.text} & {scope.lanes.members})", "u32") if scope.lanes.beside_others else found


def match(scope):
    if scope.lanes.beside_others or scope.dice.chance(0.7):
        return scope.result("match_any", peers(scope))
    same = scope.program.name("same")
    call = f"__match_all_sync({scope.lanes.members}, (int){predicate(scope).text}, &{same})"
    return [f"int {same};", *scope.result("match_all", Value(call, "u32")),
            *scope.result("match_all", Value(f"({same} != 0)", "bool"))]


def reduce(scope):
    name = scope.dice.one_of("add", "min", "max", "and", "or", "xor")
    value = summand(scope, ["i32", "u32"] if name in ("add", "min", "max") else ["u32"])
    return scope.result(f"reduce_{name}", collective(scope, value.kind, f"__reduce_{name}_sync", [value]))


def leader_broadcast(scope):
    lines, name, kind = [], scope.program.name("led"), scope.dice.pick(WIDE + FLOATS)
    leader = scope.define(lines, Value(some_member(scope), "i32"))
    lines += [f"{scope.program.spell(kind)} {name};",
              f"if (lane == {leader.text}) {name} = {varied(scope, kind).text};"]
    return lines + scope.result("leader", collective(scope, kind, "__shfl_sync", [Value(name, kind), leader]))


def lane_facts(scope):
    dice = scope.dice
    if dice.chance(0.6):
        name = dice.pick(ptx.LANE_REGISTERS)
        return scope.result(name, ptx.lane_register(scope.program, name))
    text = dice.one_of("((kThreads + warpSize - 1) / warpSize)", "(warp * warpSize + lane)", "(warpSize - 1 - lane)")
    return scope.result("warpSize", Value(f"((int){text})", "i32"))


def warp_exchange(scope):
    dice, name, kind = scope.dice, scope.program.name("staged"), scope.dice.pick(NUMBERS)
    source = (dice.one_of(f"(lane ^ {dice.between(1, 31)})", f"(lane + {dice.between(1, 31)}) % 32")
              if scope.lanes.all_32 else some_member(scope))
    sync = "__syncwarp();" if scope.lanes.whole_warp and dice.chance(0.7) else f"__syncwarp({scope.lanes.mask});"
    size, mine, theirs = dice.one_of(("[kThreads]", "[tid]", f"[tid - lane + {source}]"),
                                     ("[(kThreads + 31) / 32][33]", "[warp][lane]", f"[warp][{source}]"))
    return [f"__shared__ {scope.program.spell(kind)} {name}{size};", f"{name}{mine} = {expression(scope, kind).text};",
            sync, *scope.result("syncwarp", Value(name + theirs, kind)), sync]
