"""nvcc's flags and NVIDIA's library names, as Clang's HIP mode and ROCm know them."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Callable, Iterable
from pathlib import Path

from .command import HipshiftError, write_if_changed

LIBRARIES: dict[str, str] = json.loads(Path(__file__).with_name("libraries.json").read_text())

_FLUSH = "-fgpu-flush-denormals-to-zero"
_PER_THREAD_MACRO = "CUDA_API_PER_THREAD_DEFAULT_STREAM"
_ROUGH_DIVISION = "-fno-hip-fp32-correctly-rounded-divide-sqrt"
_EXACT_DIVISION = "-fhip-fp32-correctly-rounded-divide-sqrt"

# A translation that is given this macro marks its divisions, and a compiler that is given it makes them nvcc's.
FAST_DIVISION = "HIPSHIFT_FAST_DIVISION"

# nvcc gives these to the host compiler alone. In device code they would change results.
_HOST_ONLY = re.compile(r"-Ofast|-f(fast-math|unsafe-math-optimizations|finite-math-only|associative-math|"
                        r"reciprocal-math|no-signed-zeros)")

_FOR_HOST_CODE = ("-O", "-m", "-ffp-", "-fsanitize", "-fcf-protection", "-fstack-", "-finstrument-", "-fsplit-stack")

# They steer GCC's optimiser, its messages or its object files, and change no result. Clang refuses them, or needs a
# linker or a library that the build does not use.
_ONLY_GCCS = re.compile(r"--coverage|-f(no-)?(gnu-unique|lto.*|fat-lto-objects|use-linker-plugin|profile-.*|"
                        r"test-coverage|tree-.*|ipa-.*|var-tracking.*|lifetime-dse.*|loop-.*|graphite.*|concepts.*|"
                        r"devirtualize.*|aggressive-loop-optimizations|opt-info.*|max-errors=.*|analyzer|"
                        r"diagnostics-(urls|plain-output|generate-patch).*|track-macro-expansion.*)")

# A build also hands the HIP compiler flags that were meant for the host, unconverted. These undo them on the device.
EXACT_DEVICE_MATH = [word for flag in ("-fno-fast-math", "-fno-finite-math-only", "-fno-unsafe-math-optimizations",
                                       "-ffp-contract=fast-honor-pragmas") for word in ("-Xarch_device", flag)]

# Names are without their dashes: nvcc has a long and a short one for each flag.
_SWITCHES: dict[str, list[str]] = {
    # Not -ffast-math, which also assumes that there is no NaN or infinity.
    "use_fast_math": [_FLUSH, _ROUGH_DIVISION, "-fgpu-approx-transcendentals", "-D", FAST_DIVISION],
    "lineinfo generate-line-info": ["-gline-tables-only"],
    "G device-debug debug": ["-g"],
    "dc device-c": ["-fgpu-rdc"],
    "disable-warnings": ["-w"],
    "noeh no-exceptions": ["-fno-exceptions"],
    "Wno-deprecated-declarations": ["-Wno-deprecated-declarations"],
    "Wreorder": ["-Wreorder"],
    "res-usage resource-usage": ["-Rpass-analysis=kernel-resource-usage"],
    # What Clang always does, or what only concerns NVIDIA's tools.
    "expt-relaxed-constexpr extended-lambda expt-extended-lambda forward-unknown-to-host-compiler "
    "forward-unknown-to-host-linker forward-unknown-opts allow-unsupported-compiler Wno-deprecated-gpu-targets "
    "Wdefault-stream-launch Wmissing-launch-bounds Wext-lambda-captures-this extra-device-vectorization restrict "
    "src-in-ptx source-in-ptx keep keep-device-functions save-temps objtemp objdir-as-tempdir no-compress dlto "
    "dlink-time-opt lto gen-opt-lto ewp extensible-whole-program err-no display-error-number no-err-no "
    "no-display-error-number use-local-env verbose v dw device-w nodlink no-device-link jobserver m64 nohdinitlist "
    "no-host-device-initializer-list nohdmoveforward no-host-device-move-forward noprof dont-use-profile reloc-ptx "
    "relocatable-ptx aug-hls augment-host-linker-script": [],
    "profile": ["-pg"],
}


def _choice(**results: list[str]) -> Callable[[str], list[str]]:
    return lambda value: results[value.replace("-", "_")]


def items(values: str) -> list[str]:
    """nvcc takes a value for a list. A comma stays in its item after a backslash and between double quotes."""
    found = re.findall(r'(?:"(?:\\.|[^"\\])*"|\\.|[^,])+', values)
    return [item.replace("\\,", ",") for item in found]


def shell_words(values: str) -> list[str]:
    """The words of a list that nvcc puts into a shell's command line as it is."""
    try:
        return shlex.split(" ".join(re.sub(r'\\(["\\])', r"\1", item) for item in items(values)))
    except ValueError as error:
        raise HipshiftError(f"cannot read the options {values}: {error}") from None


def _each(flag: str) -> Callable[[str], list[str]]:
    return lambda values: [word for value in items(values) for word in (flag, value.strip('"'))]


def _macro(flag: str) -> Callable[[str], list[str]]:
    def words(values: str) -> list[str]:
        # What nvcc would refuse as a list, such as `A=1,2`, was written for hipcc.
        is_list = all(re.match(r"[A-Za-z_]\w*(=|$)", item) for item in items(values))
        macros = items(values) if is_list else [values.replace("\\,", ",")]
        # Two words, because PyTorch replaces CUDA with HIP in any word that starts with a dash.
        return [word for macro in macros
                for word in (flag, re.sub(r"^__CUDA_(NO_HALF_(OPERATORS|CONVERSIONS)__)", r"__HIP_\1", macro))]

    return words


def per_thread_flags(flags: Iterable[str], on_device: bool) -> list[str]:
    """What HIP needs in place of CUDA's macro for a per-thread default stream, if one of the flags defines that."""
    if _PER_THREAD_MACRO not in (flag.removeprefix("-D").partition("=")[0] for flag in flags):
        return []
    # HIP's macro alone would leave <<<...>>> on the legacy stream.
    return ["-fgpu-default-stream=per-thread" if on_device else "-DHIP_API_PER_THREAD_DEFAULT_STREAM=1"]


def _assembler_options(values: str) -> list[str]:
    """The only ones that can change a result make every load pass the first cache."""
    if found := re.search(r"(-[df]lcm|--(def|force)-load-cache)[=, ]c[gv]\b", values):
        raise HipshiftError(f"the ptxas option {found[0]} lets blocks see each other's writes, and Clang has no such "
                            "flag. Use __ldcg for the loads that need it, and leave the option out on ROCm")
    return []


def _standard(value: str) -> list[str]:
    return ["-std=" + re.sub(r"(03|11|14)$", "17", value)]  # ROCm's headers need C++17


def _host_flags(values: str) -> list[str]:
    words: list[str] = []
    # Builds also put quotes around several flags, for a shell that they count on before nvcc.
    for flag in (part for word in shell_words(values) for part in re.split(r"\s+(?=-)", word) if part):
        is_host_only = _HOST_ONLY.fullmatch(flag) or flag.startswith(_FOR_HOST_CODE)
        words += ["-Xarch_host"] * bool(is_host_only) + [flag]
    return words


_WITH_VALUE: dict[str, Callable[[str], list[str]]] = {
    "D define-macro": _macro("-D"),
    "U undefine-macro": _macro("-U"),
    "I include-path": _each("-I"),
    "isystem system-include": _each("-isystem"),
    "include pre-include": _each("-include"),
    "std": _standard,
    "optimize": lambda level: ["-O" + level],
    "ftemplate-depth": lambda limit: ["-ftemplate-depth=" + limit],
    "ftemplate-backtrace-limit": lambda limit: ["-ftemplate-backtrace-limit=" + limit],
    "Xcompiler compiler-options": _host_flags,
    "rdc relocatable-device-code": _choice(true=["-fgpu-rdc"], false=[]),
    "ftz": _choice(true=[_FLUSH], false=["-fno-gpu-flush-denormals-to-zero", "-D", "HIPSHIFT_KEEP_SUBNORMALS"]),
    "fmad": _choice(true=[], false=["-Xarch_device", "-ffp-contract=off"]),
    # Clang has one flag for both, so exactness wins.
    "prec-div": _choice(true=[_EXACT_DIVISION, "-D", "HIPSHIFT_EXACT_DIVISION"], false=[]),
    "prec-sqrt": _choice(true=[_EXACT_DIVISION], false=[]),
    "default-stream": _choice(per_thread=["-fgpu-default-stream=per-thread"], legacy=[], null=[]),
    "Xptxas ptxas-options": _assembler_options,
    "arch gpu-architecture code gpu-code gencode generate-code maxrregcount ccbin compiler-bindir cudart cudadevrt "
    "Xcudafe Xcicc Xfatbin fatbin-options Xnvlink nvlink-options Xlinker linker-options "
    "t threads split-compile split-compile-extended keep-dir time diag-suppress diag-warn diag-error dopt x machine "
    "compress-mode static-global-template-stub device-entity-has-hidden-visibility brief-diag brief-diagnostics "
    "Ofc Ofast-compile opt-info optimization-info jtd jump-table-density arbin archiver-binary Xarchive "
    "archive-options ldir libdevice-directory target-dir target-directory fdevice-time-trace hls host-linker-script "
    "device-stack-protector": lambda value: [],
}

_SWITCH_NAMED = {name: result for names, result in _SWITCHES.items() for name in names.split()}
_RULE_NAMED = {name: rule for names, rule in _WITH_VALUE.items() for name in names.split()}
_NVCC_WARNINGS = re.compile(r"(,?(all-warnings|cross-execution-space-call|reorder|default-stream-launch|"
                            r"missing-launch-bounds|ext-lambda-captures-this|deprecated-declarations))+")


def long_names() -> list[str]:
    return [f"--{name}" for name in (*_SWITCH_NAMED, *_RULE_NAMED) if len(name) > 3 and name.islower()]


def takes_value(flag: str) -> bool:
    """Whether the next word belongs to this flag."""
    return flag.startswith("-") and flag.lstrip("-") in (*_RULE_NAMED, "Werror")


def convert(flags: Iterable[str], forwards: bool = True) -> list[str]:
    """Clang's words for nvcc's. A flag that is not nvcc's own passes through if `forwards`, and else is an error."""
    pending, words = list(flags)[::-1], list[str]()
    while pending:
        flag = pending.pop()
        name, equals, value = flag.lstrip("-").partition("=") if flag.startswith("-") else ("", "", "")
        if re.fullmatch(r"-[DUI].+", flag):
            words += _RULE_NAMED[flag[1]](flag[2:])
        elif joined := re.fullmatch(r"(-idirafter|-isystem)(/.*)", flag):
            words += joined.groups()
        elif " " in name:  # "-gencode arch=..." as one word
            pending += shlex.split(flag)[::-1]
        elif name == "Werror" and _NVCC_WARNINGS.fullmatch(value if equals else "".join(pending[-1:])):
            pending = pending if equals else pending[:-1]
        elif name in _RULE_NAMED:
            try:
                words += _RULE_NAMED[name](value if equals else pending.pop())
            except (IndexError, KeyError):
                raise HipshiftError(f"the nvcc flag {flag} lacks a value that hipshift knows") from None
        elif name in _SWITCH_NAMED:
            words += _SWITCH_NAMED[name]
        elif flag.startswith(("-Xarch_", "-Xclang", "-mllvm")) and pending and not equals:
            words += [flag, pending.pop()]
        elif not forwards and not re.fullmatch(r"-(t\d+|O[0-3]|g|w|pg)", flag):
            raise HipshiftError(f"the flag {flag} is not one of nvcc's that hipshift knows; if it is for the host "
                                "compiler, put -Xcompiler before it")
        elif not re.fullmatch(r"-t\d+", flag):
            words += ["-Xarch_host", flag] if _HOST_ONLY.fullmatch(flag) else [flag]
    return words


# The compute capabilities that some nvcc since CUDA 11 builds for.
DEVICES = (35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89, 90, 100, 101, 103, 110, 120, 121)


def devices(flags: Iterable[str]) -> list[str]:
    return re.findall(r"(?:arch(?:itecture)?[= ]|code=\W*)(?:sm|compute)_(\d+)", " ".join(flags))


def device_options(flags: Iterable[str], database: Path) -> list[str]:
    """The options by which the command takes its virtual device from nvcc's flags, unless a setting names one."""
    if not (named := devices(flags)):
        database.unlink(missing_ok=True)
        return []
    command = {"directory": ".", "arguments": ["nvcc", *(f"-arch=sm_{device}" for device in named)]}
    write_if_changed(database, json.dumps([command]).encode())
    return ["-p", str(database)]


def for_host(words: Iterable[str]) -> list[str]:
    """Converted flags without those that only a HIP compiler knows."""
    kept, rest = [], iter(words)
    for word in rest:
        if word == "-Xarch_device":
            next(rest)
        elif not re.match(r"-Xarch_host|-f(no-)?(gpu|hip)-|-gline-tables|-Rpass|--no-offload", word):
            kept.append(word)
    return kept


def for_clang(words: Iterable[str]) -> list[str]:
    """Flags that were written for GCC. Clang's own warnings must not fail a build that GCC's do not."""
    kept = [word for word in words if not _ONLY_GCCS.fullmatch(word) and word not in ("-Werror", "-pedantic-errors")]
    return [*kept, "-Wno-unknown-warning-option"]


def values_of(flag: str, words: list[str]) -> list[str]:
    """The values of -I or -D among converted words."""
    return [value for before, value in zip(words, words[1:]) if before == flag]


def library(name: str) -> str:
    return LIBRARIES.get(name.removesuffix("_static"), name)
