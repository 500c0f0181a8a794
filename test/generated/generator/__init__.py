"""Random CUDA programs that have one right result.

A program is a kernel made of statements. Each statement is an idiom, a function from a `Scope` to lines of CUDA, and
records what it computes in a slot of its own. Idioms take their operands from random expression trees, and `disguises`
hides any operation in a macro, a template or the like.
"""
