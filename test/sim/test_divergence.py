"""Holds the active masks of seeded random kernels against a reference that knows only their syntax trees.

The simulator orders basic blocks of optimised IR. The reference is the textbook mask stack, with the one way in which
AMD's compiler is known to differ from it: code that always leaves a loop is not part of the loop, so it runs afterwards
for the lanes of all rounds together.
"""

import random

from simulated import SimulatorTest
from support import TARGETS

KERNELS = 60
THREADS = 96  # leaves the second 64-lane wave half empty
PRELUDE = r"""
#include "expect.h"
using Trace = unsigned long long;
__device__ unsigned draw(unsigned salt, unsigned round) { return ((threadIdx.x + 1) * salt + round * 40503) >> 13; }
#define PROBE(id) trace = trace * 1000003 + __builtin_amdgcn_read_exec() + id
"""


def draw(thread, salt, round_):
    return ((thread + 1) * salt + round_ * 40503) % 2**32 >> 13


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.functions = []

    def salt(self):
        return self.random.getrandbits(31) | 1

    def block(self, depth, in_loop):
        statements = [("probe", self.salt())]
        for _ in range(self.random.randint(1, 2) if depth else 0):
            statements += [self.statement(depth - 1, in_loop), ("probe", self.salt())]
        return statements

    def statement(self, depth, in_loop):
        kinds = ["if", "if", "loop", "loop", "switch", "call", "return"]
        kind = self.random.choice(kinds + (["break", "continue", "probe and break"] * 2 if in_loop else []))
        if kind == "if":
            return kind, self.salt(), [self.block(depth, in_loop), self.random.choice([[], self.block(depth, in_loop)])]
        if kind == "switch":
            return kind, self.salt(), [self.block(depth, False) for _ in range(3)]
        if kind == "loop":
            return kind, self.salt(), self.block(depth, True)
        if kind == "call":
            self.functions.append(self.block(depth, False))
            return kind, len(self.functions) - 1, self.functions[-1]
        return kind, self.salt()


def render(statements):
    text = ""
    for kind, salt, *rest in statements:
        value = f"draw({salt}u, round)"
        if kind == "probe":
            text += f"PROBE({salt});"
        elif kind == "if":
            text += f"if ({value} % 2 == 0) {{ {render(rest[0][0])} }} else {{ {render(rest[0][1])} }}"
        elif kind == "switch":
            arms = "".join(f"case {index}: {render(arm)} break;" for index, arm in enumerate(rest[0]))
            text += f"switch ({value} % 4) {{ {arms} }}"
        elif kind == "loop":
            text += f"for (unsigned rounds = {value} % 5, round = 0; round < rounds; ++round) {{ {render(rest[0])} }}"
        elif kind == "call":
            text += f"trace = function{salt}(trace, round);"
        else:
            leave = {"return": "return trace;", "probe and break": f"PROBE({salt}); break;"}.get(kind, f"{kind};")
            text += f"if ({value} % 4 == 0) {{ {leave} }}"
        text += "\n"
    return text


class Reference:
    def __init__(self, wave_size):
        self.wave_size = wave_size
        self.traces = [0] * THREADS

    def probe(self, threads, salt):
        mask = sum(1 << thread % self.wave_size for thread in threads)
        for thread in threads:
            self.traces[thread] = (self.traces[thread] * 1000003 + mask + salt) % 2**64

    def loop(self, active, counts, body):
        after, exits = set(), {}
        for round_ in range(5):
            after |= {thread for thread in active if counts[thread] == round_}
            active = self.run(body, active - after, round_, exits) | exits.pop("continue", set())
        for salt, threads in exits.items():
            if salt != "break":
                self.probe(threads, salt)
        return after.union(*exits.values())

    def run(self, statements, active, round_, exits):
        """Returns the threads that reach the end. Those that jump are added to `exits`."""
        for kind, salt, *rest in statements:
            def having(modulus, remainder):
                return {thread for thread in active if draw(thread, salt, round_) % modulus == remainder}

            if kind == "probe":
                self.probe(active, salt)
            elif kind in ("if", "switch"):
                arms = rest[0] + ([[]] if kind == "switch" else [])
                active = set().union(*[self.run(arm, having(len(arms), index), round_, exits)
                                       for index, arm in enumerate(arms)])
            elif kind == "loop":
                active = self.loop(active, {thread: draw(thread, salt, round_) % 5 for thread in active}, rest[0])
            elif kind == "call":
                self.run(rest[0], active, round_, {})
            else:
                leaving = having(4, 0)
                if kind != "return":
                    exits.setdefault(salt if kind == "probe and break" else kind, set()).update(leaving)
                active = active - leaving
        return active


def expected_traces(body, wave_size):
    reference = Reference(wave_size)
    for first in range(0, THREADS, wave_size):
        reference.run(body, set(range(first, min(first + wave_size, THREADS))), 0, {})
    return reference.traces


class Divergence(SimulatorTest):
    def test_active_masks_match_the_reference(self):
        generator = Generator(seed=20240942)
        bodies = [generator.block(3, False) for _ in range(KERNELS)]
        source = PRELUDE
        for prefix, attribute, functions in (("function", "__noinline__", generator.functions), ("body", "", bodies)):
            for index, body in enumerate(functions):
                source += (f"__device__ {attribute} Trace {prefix}{index}(Trace trace, unsigned round) {{\n"
                           f"{render(body)}return trace;\n}}\n")
        source += f"int main() {{\nTrace* traces = managed<Trace>({THREADS});\n"
        for index in range(KERNELS):
            source += (f"launch(1, {THREADS}, [=] __device__(int i) {{ traces[i] = body{index}(0, 0); }});\n"
                       f'for (int i = 0; i < {THREADS}; ++i) std::printf("%llu ", traces[i]);\nstd::puts("");\n')
        targets = ("gfx942", "gfx1100")
        self.build(self.write("random.hip", source + "}\n"), targets=targets)
        for target in targets:
            lines = self.simulate(arch=target).stdout.splitlines()
            self.assertEqual(len(lines), KERNELS)
            for index, (body, line) in enumerate(zip(bodies, lines)):
                with self.subTest(target=target, kernel=index):
                    traces = [int(word) for word in line.split()]
                    self.assertTrue(traces == expected_traces(body, TARGETS[target]), render(body))
