"""Ways to write the same computation, so that a translator must see through macros, templates and data structures."""

from .model import Value, indent
from .scalars import VECTOR_STEMS, fill

QUALIFIERS = ["__device__", "__device__ inline", "__device__ __forceinline__", "static __device__",
              "__device__ __noinline__"]


def function(program, kind, operands, body):
    """A call to a new function, template, functor or lambda. The body's lines name their parameters $0, $1..."""
    dice = program.dice
    names = [program.name("a") for _ in operands]
    body = [fill(line, names) for line in body]
    form = dice.one_of("function", "function", "template", "template", "functor", "member", "lambda", "generic")
    types = [f"T{place}" if form == "template" else "auto" if form == "generic" else program.spell(operand.kind)
             for place, operand in enumerate(operands)]
    parameters = ", ".join(f"{spelling} {name}" for spelling, name in zip(types, names))
    arguments = ", ".join(operand.text for operand in operands)
    if form in ("lambda", "generic"):
        return Value(f"([]({parameters}) {{ {' '.join(body)} }}({arguments}))", kind)
    returned = "auto" if dice.chance(0.2) else program.spell(kind)
    name = program.name(form)
    if form in ("functor", "member"):
        head, callee = ((f"__device__ {returned} operator()({parameters}) const", f"{name}()") if form == "functor"
                        else (f"static __device__ {returned} apply({parameters})", f"{name}::apply"))
        program.declare("\n".join([f"struct {name} {{", *indent([head + " {", *indent(body), "}"]), "};"]))
        return Value(f"{callee}({arguments})", kind)
    head = f"{dice.pick(QUALIFIERS)} {returned} {name}({parameters}) {{"
    if form == "template" and types:
        head = f"template <{', '.join('typename ' + spelling for spelling in types)}>\n{head}"
    program.declare("\n".join([head, *indent(body), "}"]))
    return Value(f"{name}({arguments})", kind)


def apply(program, kind, pattern, operands, disguised=0.5):
    """The expression `pattern` of the operands, written in place or hidden in a macro or a function."""
    texts = [operand.text for operand in operands]
    if not program.dice.chance(disguised):
        return Value(fill(pattern, texts), kind)
    if program.dice.chance(0.65):
        return function(program, kind, operands, [f"return {pattern};"])
    name, parameters = program.macro_name(), [f"x{place}_" for place in range(len(operands))]
    program.declare(f"#define {name}({', '.join(parameters)}) {fill(pattern, [f'({each})' for each in parameters])}")
    return Value(f"{name}({', '.join(texts)})", kind)


def update(scope, lines, operands, body):
    """The first operand after the statements `body` have changed it, in place, in a macro or in a function."""
    program, kind = scope.program, operands[0].kind
    if scope.dice.chance(0.5):
        return function(program, kind, operands, [*body, "return $0;"])
    variables = [scope.define(lines, operand) for operand in operands]
    names = [variable.text for variable in variables]
    if scope.dice.chance(0.7):
        lines += [fill(line, names) for line in body]
    else:
        macro, parameters = program.macro_name(), [f"x{place}_" for place in range(len(operands))]
        statements = fill(" ".join(body), parameters)
        program.declare(f"#define {macro}({', '.join(parameters)}) do {{ {statements} }} while (0)")
        lines.append(f"{macro}({', '.join(names)});")
    return variables[0]


def named_constant(program, spelling, literal):
    form = program.dice.below(5)
    if form > 1:
        return str(literal)
    name = program.macro_name() if form else program.name("kConstant")
    program.declare(f"#define {name} {literal}" if form else f"constexpr {spelling} {name} = {literal};")
    return name


def carry(program, value):
    """The same value after a trip through a struct, an array, a vector, a pointer or a capture."""
    dice, spelling = program.dice, program.spell(value.kind)
    form = dice.one_of("struct", "class template", "array", "pointer", "capture", "vector")
    name = program.name("Carrier")
    if form == "vector" and value.kind in VECTOR_STEMS:
        size = 2 if value.kind.endswith("64") else dice.between(2, 4)
        vector, place = f"{VECTOR_STEMS[value.kind]}{size}", dice.below(size)
        parts = ", ".join("$0" if each == place else str(each) for each in range(size))
        return apply(program, value.kind, f"make_{vector}({parts}).{'xyzw'[place]}", [value])
    if form == "struct":
        program.declare(f"struct {name} {{ char tag; {spelling} held; }};")
        return Value(f"({name}{{1, {value.text}}}.held)", value.kind)
    if form == "class template":
        program.declare(f"template <class T> struct {name} {{\n  T held;\n  __device__ {name}(T v) : held(v) {{}}\n"
                        "  __device__ T get() const { return held; }\n};")
        return Value(f"{name}<{spelling}>({value.text}).get()", value.kind)
    if form == "array":
        body = [f"{spelling} items[3];", "for (int k = 0; k < 3; ++k) items[k] = $0;",
                f"return items[{dice.below(3)}];"]
        return function(program, value.kind, [value], body)
    if form == "pointer":
        program.declare(f"__device__ void store{name}({spelling} *to, const {spelling} &from) {{ *to = from; }}")
        return function(program, value.kind, [value], [f"{spelling} kept;", f"store{name}(&kept, $0);", "return kept;"])
    return Value(f"([{dice.one_of('&', '=')}] {{ return {value.text}; }}())", value.kind)


def maybe_carry(program, value):
    return carry(program, value) if program.dice.chance(0.25) else value
