"""The build step of hipshift_translate_target: python3 -m hipshift.cmake_step FOLDER.

CMake writes FOLDER/request-LANGUAGE with generator expressions evaluated: a line for each setting, a tab, then a CMake
list. A `unit` line starts the settings of one source. The step writes each unit, the response file beside it, and the
list of what it read.
"""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from . import nvcc_flags
from .command import HipshiftError, source_path, write_if_changed
from .units import CONFIG_NAME, DEVICE_FLAGS, HOST_FLAGS, Units

Settings = defaultdict[str, list[str]]


def read_request(path: Path) -> tuple[Settings, list[Settings]]:
    sections: list[Settings] = [defaultdict(list)]
    for line in os.fsdecode(path.read_bytes()).splitlines():
        key, _, value = line.partition("\t")
        if key == "unit":
            sections.append(defaultdict(list))
        for item in filter(None, re.split(r"(?<!\\);", value)):
            item = item.replace("\\;", ";")
            sections[-1][key] += shlex.split(item.removeprefix("SHELL:")) if item.startswith("SHELL:") else [item]
    return sections[0], sections[1:]


def nvcc_words(settings: Settings) -> list[str]:
    """What was meant for nvcc alone, for Clang."""
    return nvcc_flags.convert([*(f"-D{name.removeprefix('-D')}" for name in settings["cuda-define"]),
                               *(f"-I{folder}" for folder in settings["cuda-include"]), *settings["cuda-option"]])


def math_flags(target: Settings) -> list[str]:
    """Undoes on the device what the target inherits for the host, then repeats what CMAKE_HIP_FLAGS asks for."""
    asked = re.findall(r"(?:-Xarch_\w+ )?(?<!\S)-f(?:\S*math\S*|fp-\S+)", " ".join(target["hip-option"]))
    return [*nvcc_flags.EXACT_DEVICE_MATH, *" ".join(asked).split()]


def include_flags(units: Units, folders: list[Path]) -> list[str]:
    # CMake's own -I flags come first on the command line. Naming such a folder as a system folder moves it behind
    # every -I, so that the translated headers win.
    mirrored = [folder for folder in folders if folder in units.mirrors]
    return ([f"-I{units.mirrors[folder]}" for folder in mirrored] + [f"-I{units.translation.folder}"] +
            [f"-isystem{folder}" for folder in mirrored])


def write_dependencies(folder: Path, inputs: Iterable[Path]) -> None:
    def escaped(path: Path) -> str:
        return re.sub(r"([ #])", r"\\\1", str(path)).replace("$", "$$")

    names = sorted({escaped(path) for path in inputs if path.exists()})
    (folder / "stamp.d").write_bytes(os.fsencode(" \\\n".join([escaped(folder / "stamp") + ":", *names]) + "\n"))


def main(folder: Path) -> None:
    requests = {path.name.removeprefix("request-"): read_request(path) for path in folder.glob("request-*")}
    target, listed = requests["HIP"]
    device_words = nvcc_words(target)

    # Each unit as its own language sees it.
    sources, words, folders = dict[str, Path](), dict[str, list[str]](), dict[str, list[Path]]()
    for index, unit in enumerate(listed):
        name, is_device = unit["unit"][0], unit["language"] == ["HIP"]
        seen, own = requests[unit["language"][0]]
        if name not in seen["active"]:
            write_if_changed(Path(name), b"")
            continue
        sources[name] = source_path(unit["source"][0])
        words[name] = [*device_words, *nvcc_words(own[index]), *DEVICE_FLAGS] if is_device else HOST_FLAGS
        definitions = [*seen["define"], *own[index]["define"], *words[name]]
        words[name] = [*words[name], *nvcc_flags.per_thread_flags(definitions, is_device)]
        named = [*own[index]["include"], *seen["include"], *nvcc_flags.values_of("-I", words[name])]
        folders[name] = list(dict.fromkeys(map(Path, named)))

    root, build = Path(target["root"][0]), Path(target["build"][0])
    inputs = [root / CONFIG_NAME]
    if sources:
        every_folder = list(dict.fromkeys(path for paths in folders.values() for path in paths))
        defines = [f"-D{name}" for name in (*target["define"], *nvcc_flags.values_of("-D", device_words))]
        defines += [f"-D{nvcc_flags.FAST_DIVISION}"] * any(nvcc_flags.FAST_DIVISION in own for own in words.values())
        named = [f"-arch=sm_{device}" for device in target["cuda-arch"]]
        devices = nvcc_flags.device_options([*named, *target["cuda-option"]], folder / "devices.json")
        units = Units(list(sources.values()), root, folder / "hip", every_folder, target["arch"],
                      [*defines, *devices, *target["option"]])
        units.translation.show_findings()
        for name, source in sources.items():
            if not name.endswith(".hip") and units.needs_hip_compiler(source):
                print(f"{source}: note: give this source the property LANGUAGE HIP", file=sys.stderr)
            flags = [*include_flags(units, folders[name]), *units.flags_for([source]), *words[name]]
            if name.endswith(".hip"):
                flags = [*math_flags(target), *flags, *units.hip_compiler_flags()]
            if name.endswith(".hip") and not units.starts_with_runtime(source):
                flags += ["-include", "hip/hip_runtime.h"]  # as nvcc does for all that it compiles
            text = "".join(re.sub(r"""([\s\\'"])""", r"\\\1", flag) + "\n" for flag in flags)
            write_if_changed(Path(name + ".flags"), os.fsencode(text))
            write_if_changed(Path(name), units.text(source, salt=text))
        inputs += [*sources.values(), *units.translation.files, *units.settings_files]
        # A folder changes when a file appears in it: a header that was missing, or a hipshift.json.
        watched = {root, *every_folder, *(path.parent for path in inputs)}
        inputs += [path for path in watched if not path.resolve().is_relative_to(build.resolve())]
    write_dependencies(folder, inputs)
    (folder / "stamp").touch()


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except HipshiftError as error:
        sys.exit(f"hipshift: {error}")
