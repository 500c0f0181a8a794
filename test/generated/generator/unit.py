"""Puts many programs into one translation unit, since compiling costs far more than running."""

import hashlib

from .harness import MAIN, PRELUDE
from .kernel import generate


def unit_text(seeds):
    programs = [generate(seed) for seed in seeds]
    headers = sorted({header for needed, _ in programs for header in needed})
    table = "".join(f"    program{seed}::program,\n" for seed in seeds)
    text = "\n".join([*(f"#include <{header}>" for header in headers), PRELUDE, *(text for _, text in programs),
                      f"const Program programs[] = {{\n{table}}};", MAIN])
    return f'#define TEXT_DIGEST "{hashlib.sha256(text.encode()).hexdigest()[:16]}"\n{text}'
