"""The types of values, by short names such as u32, with their spellings, constants and run-time data."""

SPELLINGS = {
    "bool": ["bool"],
    "i8": ["signed char", "int8_t"], "u8": ["unsigned char", "uint8_t"],
    "i16": ["short", "int16_t"], "u16": ["unsigned short", "uint16_t"],
    "i32": ["int", "int32_t"], "u32": ["unsigned", "unsigned int", "uint32_t"],
    # int64_t is long, which would make some overloads ambiguous.
    "i64": ["long long"], "u64": ["unsigned long long"],
    "f32": ["float"], "f64": ["double"],
    "f16": ["__half", "half"], "f16x2": ["__half2", "half2"],
    "bf16": ["__nv_bfloat16", "nv_bfloat16"], "bf16x2": ["__nv_bfloat162"],
}
NARROW = ["i8", "u8", "i16", "u16"]
WIDE = ["i32", "u32", "i64", "u64"]
INTEGERS = NARROW + WIDE
FLOATS = ["f32", "f64"]
HALVES = ["f16", "f16x2", "bf16", "bf16x2"]
NUMBERS = INTEGERS + FLOATS + HALVES
VECTOR_STEMS = {"i8": "char", "u8": "uchar", "i16": "short", "u16": "ushort", "i32": "int", "u32": "uint",
                "i64": "longlong", "u64": "ulonglong", "f32": "float", "f64": "double"}
FROM_FLOAT = {"f16": "__float2half($0)", "bf16": "__float2bfloat16($0)",
              "f16x2": "__floats2half2_rn($0, $1)", "bf16x2": "__floats2bfloat162_rn($0, $1)"}


def plain(kind):
    return SPELLINGS[kind][0]


def width(kind):
    return int(kind[1:])


def fill(pattern, texts):
    """Puts texts in the places $0, $1 and so on."""
    for place, text in enumerate(texts):
        pattern = pattern.replace(f"${place}", text)
    return pattern


def constant(dice, kind):
    if kind == "bool":
        return dice.one_of("true", "false")
    if kind in HALVES:
        return fill(FROM_FLOAT[kind], [constant(dice, "f32"), constant(dice, "f32")])
    if kind in FLOATS:
        number = dice.one_of("0.5", "1.0", "(-1.5$0)", "3.0", "0.1", "255.0", "(-7.25$0)", "1000.0")
        return fill(number if "$" in number else number + "$0", ["f" if kind == "f32" else ""])
    largest = (1 << width(kind) - kind.startswith("i")) - 1
    number = dice.one_of(dice.below(9), dice.below(70), 31, 32, largest, dice.below(1 << 32) * 0x9e3779b1) & largest
    digits = hex(number) if number > 99 else str(number)
    digits += {"u32": "u", "i64": "ll", "u64": "ull"}.get(kind, "")
    if kind.startswith("i") and dice.chance(0.3):
        digits = f"(-{digits})"
    return f"(({plain(kind)}){digits})" if kind in NARROW else digits


def datum(dice, kind):
    """A value that differs between threads and that no compiler can know. Floats include NaN and infinities."""
    if kind in HALVES:
        return fill(FROM_FLOAT[kind], [datum(dice, "f32"), datum(dice, "f32")])
    index = f"[(gid * {2 * dice.below(8) + 1} + {dice.below(256)}) & 255]"
    if kind == "bool":
        return f"(in->u32{index} % {dice.between(2, 5)} == 1)"
    if kind in ("u32", "u64", "f32", "f64"):
        return f"in->{kind}{index}"
    return f"(({plain(kind)})in->{'u64' if kind == 'i64' else 'u32'}{index})"
