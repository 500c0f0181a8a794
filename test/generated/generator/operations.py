"""Pure operations whose result CUDA defines for every operand, in families.

No plain product is left where nvcc could fuse it with a sum, signed sums wrap through unsigned, and no operation shows
the bits of a NaN.
"""

import re
from typing import NamedTuple

from .scalars import FLOATS, INTEGERS, NARROW, NUMBERS, WIDE, plain, width

ROUNDINGS = ["rn", "rz", "ru", "rd"]


class Operation(NamedTuple):
    result: str
    operands: list
    pattern: str

    def label(self, otherwise):
        call = re.search(r"(\w+)\(", self.pattern)
        return call[1].strip("_") if call else otherwise


def forms(signature, *patterns):
    """The signature lists the result's type and then the operands'."""
    result, *operands = signature.split()
    return [Operation(result, operands, pattern) for pattern in patterns]


def calls(signature, names):
    arguments = ", ".join(f"${place}" for place in range(len(signature.split()) - 1))
    return forms(signature, *(f"{name}({arguments})" for name in names.split()))


def rounded(signature, stems):
    return calls(signature, " ".join(f"{stem}_{mode}" for stem in stems.split() for mode in ROUNDINGS))


def arithmetic():
    for kind in WIDE:
        unsigned, last = plain("u" + kind[1:]), width(kind) - 1
        yield from forms(f"{kind} {kind} {kind}", "($0 & $1)", "($0 | $1)", "($0 ^ $1)", "($0 ^ ~$1)",
                         "($0 / (($1 & 255) + 1))", "($0 % (($1 & 1023) + 1))")
        yield from forms(f"{kind} {kind} u32", f"($0 >> ($1 & {last}))")
        for sign in "+-*":
            wrapping = f"($0 {sign} $1)" if kind[0] == "u" else f"(({plain(kind)})(({unsigned})$0 {sign} $1))"
            yield from forms(f"{kind} {kind} {kind}", wrapping)
    for kind in ("u32", "u64"):
        yield from forms(f"{kind} {kind} i32", f"($0 << ($1 & {width(kind) - 1}))", "($0 + $1)")
    for kind in NARROW:
        yield from forms(f"i32 {kind} i16", "($0 + $1)", "($0 - $1)", "($0 * $1)", "(-$0 ^ $1)")
    yield from forms("i32 i32 u8", "($0 / (-2 - $1))", "($0 % (-2 - $1))")
    yield from forms("i64 i32 i32", "((long long)$0 * $1)")


def conversions():
    for target in INTEGERS + FLOATS:
        for source in INTEGERS + (FLOATS if target in FLOATS else ["bool"]):
            if source != target:
                yield from forms(f"{target} {source}", f"(({plain(target)})$0)" if source < target
                                 else f"static_cast<{plain(target)}>($0)")
    for target in INTEGERS:
        yield from forms(f"{target} f32", f"(({plain(target)})fminf(fmaxf($0, 0.0f), 127.0f))")


def conditions():
    for kind in NUMBERS:
        yield from forms(f"{kind} bool {kind} {kind}", "($0 ? $1 : $2)")
    for pair in ("i32 i32", "u32 u32", "i32 u32", "i64 u32", "u64 u64", "i8 u8", "f32 f32", "f64 f32", "f16 f16"):
        yield from forms(f"bool {pair}", "($0 < $1)", "($0 >= $1)", "($0 != $1)")
    yield from forms("bool u32", "(($0 & 1) != 0)", "($0 % 3 == 0)", "(($0 & 12) == 4)")
    yield from forms("bool bool bool", "($0 && $1)", "($0 || !$1)", "($0 != $1)")
    for kind in FLOATS:
        yield from forms(f"bool {kind}", "((bool)isnan($0))", "((bool)isinf($0))", "((bool)isfinite($0))")


def extremes():
    for signature in ("i32 i32 i32", "u32 u32 u32", "u32 i32 u32", "u32 u32 i32", "i32 i8 u16", "u32 i16 u32",
                      "i32 u8 i32", "i64 i64 i64", "u64 i64 u64", "u64 u64 i64", "f32 f32 f32", "f64 f32 f64",
                      "f64 f64 f32", "f64 f64 f64"):
        yield from calls(signature, "min max")
    yield from forms("u64 i32 u64", "((unsigned long long)min((long)$0, (size_t)$1))",
                     "((unsigned long long)max((size_t)$1, (long)$0))")
    yield from calls("u32 i32 u32", "umin umax")
    yield from calls("i64 i32 i64", "llmin llmax")
    yield from calls("u64 u64 i32", "ullmin ullmax")
    yield from forms("i32 i32", "abs($0 | 1)")
    yield from forms("i64 i64", "llabs($0 | 1)")


def integer_intrinsics():
    for signature, names in {
        "i32 u32": "__popc", "i32 i32": "__clz __ffs", "i32 u64": "__popcll", "i32 i64": "__clzll __ffsll",
        "i32 i16": "__popc __clz __ffs", "u32 u32": "__brev", "u64 u64": "__brevll",
        "u32 u32 u32 u32": "__byte_perm __funnelshift_l __funnelshift_r __funnelshift_lc __funnelshift_rc __usad",
        "u32 u32 u32 u8": "__funnelshift_lc __funnelshift_rc",
        "i32 i32 i32": "__mulhi __mul24 __hadd __rhadd", "u32 u32 u32": "__umulhi __umul24 __uhadd __urhadd",
        "i64 i64 i64": "__mul64hi", "u64 u64 u64": "__umul64hi", "u32 i32 i32 u32": "__sad",
    }.items():
        yield from calls(signature, names)
    for kind in ("i32", "u32"):
        yield from calls(f"{kind} {kind} {kind} {kind}", "__dp4a __dp2a_lo __dp2a_hi")
    yield from forms("u32 u32 u32 u32", "__byte_perm($0, $1, $2 & 0x7777)", "__fns($0, $1 & 31, (int)($2 % 9) - 4)")


def packed_integers():
    stems = ("add addss addus sub subss subus avgs avgu haddu absdiffs absdiffu sads sadu maxs maxu mins minu cmpeq "
             "cmpne cmpgts cmpgtu cmpges cmpgeu cmplts cmpltu cmples cmpleu seteq setne setgts setgeu setltu setles")
    for parts in "24":
        yield from calls("u32 u32 u32", " ".join(f"__v{stem}{parts}" for stem in stems.split()))
        yield from calls("u32 u32", " ".join(f"__v{stem}{parts}" for stem in ("abs", "absss", "neg", "negss")))


def floats():
    for kind, letter, suffix in (("f32", "f", "f"), ("f64", "d", "")):
        one, two, three = (" ".join([kind] * count) for count in (2, 3, 4))
        yield from rounded(two, f"__{letter}add __{letter}sub __{letter}mul __{letter}div")
        yield from rounded(one, f"__{letter}sqrt __{letter}rcp")
        yield from rounded(three, f"__fma{suffix}")
        yield from calls(one, " ".join(stem + suffix for stem in "floor ceil trunc rint round fabs sqrt".split()))
        yield from calls(two, f"fmin{suffix} fmax{suffix}")
        yield from calls(three, f"fma{suffix}")
        yield from forms(two, "($0 + $1)", "($0 - $1)", "(-$0 + $1)")
        yield from forms(three, f"(__{letter}mul_rn($0, $1) + $2)", f"__{letter}add_rn($0 / $1, $2)",
                         f"__{letter}add_rn($0 * $1, $2)")
        yield from forms(f"{kind} {kind} i32", f"copysign{suffix}($0, ({plain(kind)})$1)")
    yield from calls("f32 f32", "__saturatef")
    yield from forms("f32 i8 u8 i16", "((float)$0 * $1 + $2)")  # exact, fused or not


def rounding_conversions():
    for kind, word in (("i32", "int"), ("u32", "uint"), ("i64", "ll"), ("u64", "ull")):
        yield from rounded(f"{kind} f32", f"__float2{word}")
        yield from rounded(f"{kind} f64", f"__double2{word}")
        yield from rounded(f"f32 {kind}", f"__{word}2float")
        yield from rounded(f"f64 {kind}", f"__{word}2double") if width(kind) == 64 else []
    yield from rounded("f32 f64", "__double2float")
    yield from forms("f32 u32", "__uint_as_float($0 & 0xbfffffffu)")
    yield from forms("i32 f32", "__float_as_int(fminf($0, 1e30f))")
    yield from forms("i32 f64", "__double2hiint(fmin($0, 1e30))", "__double2loint(fmin($0, 1e30))")


def halves():
    for kind, word in (("f16", "half"), ("bf16", "bfloat16")):
        pair = kind + "x2"
        yield from rounded(f"{kind} f32", f"__float2{word}")
        for integer, name in (("i32", "int"), ("u32", "uint"), ("i16", "short"), ("u16", "ushort"), ("i64", "ll")):
            yield from rounded(f"{integer} {kind}", f"__{word}2{name}")
            yield from rounded(f"{kind} {integer}", f"__{name}2{word}")
        for signature, names in {
            f"f32 {kind}": f"__{word}2float", f"{kind} f64": f"__double2{word}",
            f"{kind} {kind}": "__hneg __habs hfloor hceil htrunc hrint",
            f"{kind} {kind} {kind}": "__hadd __hsub __hmul_rn __hadd_sat __hmin __hmax __hmin_nan __hmax_nan",
            f"{kind} {kind} {kind} {kind}": "__hfma __hfma_sat __hfma_relu",
            f"bool {kind} {kind}": "__heq __hne __hlt __hge __hneu __hgtu", f"bool {kind}": "__hisnan",
            f"{pair} {kind} {kind}": f"__halves2{word}2", f"{pair} {kind}": f"__{word}2{word}2",
            f"{kind} {pair}": f"__low2{word} __high2{word}", f"f32 {pair}": "__low2float __high2float",
            f"{pair} {pair}": "__hneg2 __habs2 __lowhigh2highlow",
            f"{pair} {pair} {pair}": f"__hadd2 __hsub2 __hmul2_rn __hmin2 __hmax2 __heq2 __hlt2 __lows2{word}2",
            f"{pair} {pair} {pair} {pair}": "__hfma2", f"bool {pair} {pair}": "__hbeq2 __hblt2 __hbne2",
        }.items():
            yield from calls(signature, names)
        yield from forms(f"{kind} {kind} {kind}", "($0 + $1)", "($0 - $1)")
        yield from forms(f"{pair} {pair} {pair}", "($0 + $1)")


FAMILIES = {family.__name__: list(family()) for family in (
    arithmetic, conversions, conditions, extremes, integer_intrinsics, packed_integers, floats, rounding_conversions,
    halves)}
