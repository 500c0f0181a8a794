"""Inline PTX as pure operations. In an instruction, %0 is the result and %1 onwards are the operands."""

from .disguises import function
from .scalars import plain

CONSTRAINTS = {"u16": "h", "i32": "r", "u32": "r", "i64": "l", "u64": "l", "f32": "f", "f64": "d"}
# Each has a label, the types of its result and operands, and its text. "pos" is a bit's position or a field's length.
INSTRUCTIONS = [
    ("bfe", "u32 u32 pos pos", "bfe.u32 %0, %1, %2, %3;"),
    ("bfe", "i32 i32 pos pos", "bfe.s32 %0, %1, %2, %3;"),
    ("bfe", "u64 u64 pos pos", "bfe.u64 %0, %1, %2, %3;"),
    ("bfi", "u32 u32 u32 pos pos", "bfi.b32 %0, %1, %2, %3, %4;"),
    ("bfind", "u32 i32", "bfind.s32 %0, %1;"),
    ("bfind", "u32 u32", "bfind.shiftamt.u32 %0, %1;"),
    *(("prmt", "u32 u32 u32 u32", f"prmt.b32{mode} %0, %1, %2, %3;") for mode in ("", "", ".f4e", ".b4e", ".rc8")),
    *(("lop3", "u32 u32 u32 u32", f"lop3.b32 %0, %1, %2, %3, {table};") for table in ("0x96", "0xea", "0x1b", "202")),
    *(("shf", "u32 u32 u32 pos", f"shf.{side}.{mode}.b32 %0, %1, %2, %3;")
      for side in "lr" for mode in ("wrap", "clamp")),
    ("shl", "u32 u32 pos", "shl.b32 %0, %1, %2;"),
    ("shr", "i32 i32 pos", "shr.s32 %0, %1, %2;"),
    ("mad.wide", "u64 u32 u32 u64", "mad.wide.u32 %0, %1, %2, %3;"),
    ("mad.wide", "i64 i32 i32 i64", "mad.wide.s32 %0, %1, %2, %3;"),
    ("mad.hi", "u32 u32 u32 u32", "mad.hi.u32 %0, %1, %2, %3;"),
    ("add.cc", "u32 u32 u32 u32 u32",
     "{ .reg .u32 t; add.cc.u32 t, %1, %2; addc.cc.u32 t, %3, %4; addc.u32 %0, t, 0; }"),
    ("add.cc", "u64 u64 u64 u64", "{ .reg .u64 t; add.cc.u64 t, %1, %2; addc.u64 %0, %3, t; }"),
    ("sub.cc", "u32 u32 u32 u32 u32", "{ .reg .u32 t; sub.cc.u32 t, %1, %2; subc.u32 %0, %3, %4; }"),
    ("mad.cc", "u32 u32 u32 u32", "{ .reg .u32 t; mad.lo.cc.u32 t, %1, %2, %3; madc.hi.u32 %0, %1, %2, t; }"),
    ("add.sat", "i32 i32 i32", "add.sat.s32 %0, %1, %2;"),
    ("cvt.sat", "u32 i32", "cvt.sat.u8.s32 %0, %1;"),
    ("cvt.sat", "i32 i32", "cvt.sat.s16.s32 %0, %1;"),
    ("cvt.sat", "i32 i64", "cvt.sat.s32.s64 %0, %1;"),
    ("cvt.sat", "i32 f32", "cvt.rni.sat.s8.f32 %0, %1;"),
    ("cvt.sat", "f32 f32", "cvt.sat.f32.f32 %0, %1;"),
    ("cvt", "i32 f32", "cvt.rmi.s32.f32 %0, %1;"),
    ("cvt", "f32 f64", "cvt.rz.f32.f64 %0, %1;"),
    ("mov", "u64 u32 u32", "mov.b64 %0, {%1, %2};"),
    ("mov", "u32 u16 u16", "mov.b32 %0, {%1, %2};"),
    ("selp", "u32 i32 i32 u32", "{ .reg .pred p; setp.lt.s32 p, %1, %2; selp.u32 %0, %3, 7, p; }"),
]
LANE_REGISTERS = ["laneid", "lanemask_lt", "lanemask_le", "lanemask_gt", "lanemask_ge", "lanemask_eq"]


def assembly(program, kind, text, operands):
    inputs = ", ".join(f'"{CONSTRAINTS[operand.kind]}"(${place})' for place, operand in enumerate(operands))
    keyword = program.dice.one_of("asm", "asm volatile")
    statement = f'{keyword}("{text}" : "={CONSTRAINTS[kind]}"(r){" : " + inputs if inputs else ""});'
    return function(program, kind, operands, [f"{plain(kind)} r;", statement, "return r;"])


def lane_register(program, name):
    return assembly(program, "u32", f"mov.u32 %0, %%{name};", [])
