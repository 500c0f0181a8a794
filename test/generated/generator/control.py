"""Chooses statements, and nests them in branches and loops while tracking which lanes are together."""

from . import atomic_idioms, block_idioms, library_idioms, thread_idioms, warp_idioms
from .expressions import below, predicate
from .model import Lanes, Value, indent
from .warp_idioms import ballot_of, peers

DEEPEST = 2


def statements(scope, count):
    lines = []
    for _ in range(count):
        lines += scope.dice.weighted({idiom: weight for idiom, weight in scope.program.idiom_weights.items()
                                      if allowed(scope, idiom)})(scope)
    return lines


def body(scope, lanes, *visible):
    return indent(statements(scope.nested(lanes, *visible), scope.dice.between(1, 2)))


def subset(scope, mask, beside_others=False):
    return Lanes(mask, mask, beside_others=beside_others or scope.lanes.beside_others)


def lone_branch(scope):
    """A branch or a loop in which no lane counts on another."""
    alone, counter = Lanes("", ""), scope.program.name("i")
    if scope.dice.chance(0.5):
        return [f"if ({predicate(scope).text}) {{", *body(scope, alone), "}"]
    return [f"for (int {counter} = {below(scope, 4).text}; {counter} > 0; --{counter}) {{",
            *body(scope, alone, Value(counter, "i32")), "}"]


def uniform_loop(scope):
    counter, trips = scope.program.name("i"), scope.dice.one_of("2", "3", "1 + (int)blockIdx.x")
    return [*scope.dice.one_of([], [], ["#pragma unroll"], ["#pragma unroll 1"]),
            f"for (int {counter} = 0; {counter} < {trips}; ++{counter}) {{",
            *body(scope, scope.lanes, Value(counter, "i32")), "}"]


def warp_branch(scope):
    lanes, counter = scope.lanes._replace(whole_block=False), scope.program.name("i")
    if scope.dice.chance(0.3):
        return [f"for (int {counter} = warp % 3; {counter} < 3; ++{counter}) {{",
                *body(scope, lanes, Value(counter, "i32")), "}"]
    condition = scope.dice.one_of("warp == 0", "warp % 2 == 1", "tid < 32", "warp != 1")
    return [f"if ({condition}) {{", *body(scope, lanes), "} else {", *body(scope, lanes), "}"]


def lane_branch(scope):
    dice, lines, members = scope.dice, [], scope.lanes.members
    if dice.chance(0.35):
        count = dice.one_of(16, 16, 8, dice.between(1, 31))
        condition, bits = dice.one_of((f"lane < {count}", (1 << count) - 1), ("lane % 2 == 0", 0x55555555))
        taken = f"{bits:#x}u" if scope.lanes.all_32 else f"({bits:#x}u & {members})"
    else:
        chosen = scope.define(lines, predicate(scope))
        condition, taken = chosen.text, scope.define(lines, ballot_of(scope, chosen)).text
    lines += [f"if ({condition}) {{", *body(scope, subset(scope, taken))]
    if dice.chance(0.5):
        lines += ["} else {", *body(scope, subset(scope, f"({members} & ~{taken})"))]
    return [*lines, "}"]


def lane_loop(scope):
    lines, counter, mask = [], scope.program.name("i"), scope.program.name("looping")
    trips = scope.define(lines, below(scope, 4)).text
    inner = body(scope, subset(scope, mask), Value(counter, "u32"))
    if scope.dice.chance(0.5):
        return [*lines, f"unsigned {mask} = {scope.lanes.members};", f"for (unsigned {counter} = 0;; ++{counter}) {{",
                f"  {mask} &= __ballot_sync({mask}, {counter} < {trips});", f"  if ({counter} >= {trips}) break;",
                *inner, "}"]
    going = Value(f"({counter} < {trips})", "bool")
    return [*lines, f"for (unsigned {counter} = 0;; ++{counter}) {{",
            f"  unsigned {mask} = {ballot_of(scope, going).text};", f"  if (!{mask}) break;",
            f"  if (!{going.text}) continue;", *inner, "}"]


def lane_groups(scope):
    """The warp falls into groups that run the same code, each with its own mask."""
    lines, size = [], scope.dice.one_of(4, 8, 16)
    aligned = Value(f"(({(1 << size) - 1:#x}u << (lane & {32 - size})) & {scope.lanes.members})", "u32")
    mask = scope.define(lines, aligned if scope.dice.chance(0.5) else peers(scope))
    return [*lines, "{", *body(scope, subset(scope, mask.text, beside_others=True)), "}"]


def early_return(scope):
    """Only for the kernel's outermost scope, whose lanes it changes."""
    lines = []
    stays = scope.define(lines, predicate(scope))
    staying = scope.define(lines, ballot_of(scope, stays)).text
    scope.lanes = Lanes(scope.dice.one_of(staying, scope.lanes.mask if scope.lanes.all_32 else staying), staying)
    return [*lines, f"if (!{stays.text}) return;"]


THREAD = {thread_idioms.compute: 14, thread_idioms.assign: 2, thread_idioms.inline_ptx: 3, thread_idioms.long_shift: 3,
          thread_idioms.float_to_integer: 3, atomic_idioms.global_atomic: 2, lone_branch: 2, uniform_loop: 2}
WARP = {warp_idioms.shuffle: 6, warp_idioms.shuffle_loop: 4, warp_idioms.vote: 5, warp_idioms.match: 2,
        warp_idioms.reduce: 3, warp_idioms.leader_broadcast: 2, warp_idioms.lane_facts: 2, warp_idioms.warp_exchange: 2,
        library_idioms.tile: 4, warp_branch: 3, lane_branch: 4, lane_loop: 3, lane_groups: 2}
BLOCK = {block_idioms.block_exchange: 2, block_idioms.punned_exchange: 2, block_idioms.counting_barrier: 2,
         block_idioms.block_sum: 2, atomic_idioms.shared_atomic: 3}
NESTING = (lone_branch, uniform_loop, warp_branch, lane_branch, lane_loop, lane_groups)


def allowed(scope, idiom):
    if idiom in NESTING and scope.depth >= DEEPEST:
        return False
    if idiom is library_idioms.tile:
        return scope.lanes.whole_warp
    if idiom in BLOCK:
        return scope.lanes.whole_block
    return idiom in THREAD or bool(scope.lanes.mask)


def choose_weights(dice, uses_warps):
    """Each program favours some idioms and lacks others, since one idiom can change how a whole kernel translates."""
    weights = {**THREAD, **BLOCK, **(WARP if uses_warps else {})}
    return {idiom: weight * (1 if idiom is thread_idioms.compute else dice.one_of(0, 1, 1, 3))
            for idiom, weight in weights.items()}
