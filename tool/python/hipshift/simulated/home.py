"""The folder that PyTorch's builder takes for ROCm. It is made once for each PyTorch, and kept.

Its hipcc is the simulator's driver, libamdhip64 the simulator, and libc10_hip and libtorch_hip are the stand-in that
native/ holds the sources of. That is tied to PyTorch's C++ interface, so it is compiled on the user's machine.
"""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import importlib
import io
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from .. import rocm_headers, session
from ..command import HipshiftError

SUPPORTED = ("2.13", "2.14")
STAND_IN = "libhipshift_torch.so"
_SOURCES = Path(__file__).with_name("native")


def find(torch_folder: Path, simulator: session.Simulator) -> Path:
    about = runpy.run_path(str(torch_folder / "version.py"))
    version = about["__version__"]
    if about.get("cuda") or about.get("hip") or ".".join(version.split(".")[:2]) not in SUPPORTED:
        raise HipshiftError(f"--simulate needs a CPU-only build of PyTorch {' or '.join(SUPPORTED)}, and "
                            f"{torch_folder} is {version}" + " for a GPU" * bool(about.get("cuda") or about.get("hip")))
    inputs = [*sorted(_SOURCES.iterdir()), Path(__file__), Path(rocm_headers.__file__),
              Path(simulator.libraries, "embedding.h"), Path(simulator.rocm, "include/hip/hip_version.h")]
    places = (torch_folder, (torch_folder / "lib/libc10.so").stat().st_mtime, simulator.driver, simulator.rocm,
              simulator.compiler, _blas(simulator))
    key = hashlib.sha256(b"".join(path.read_bytes() for path in inputs) + repr(places).encode()).hexdigest()[:16]
    home = session.current().cache_folder() / "torch" / f"{version}-{key}"
    if not (home / "lib" / STAND_IN).exists():
        _make_once(home, version)
    return home


def hip_version(rocm: str) -> str:
    header = Path(rocm, "include/hip/hip_version.h").read_text()
    return ".".join(re.findall(r"define HIP_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", header))


def _blas(simulator: session.Simulator) -> list[Path]:
    return list(Path(simulator.libraries).glob("libhipshift_sim_blas.so"))


def _make_once(home: Path, version: str) -> None:
    home.parent.mkdir(parents=True, exist_ok=True)
    with open(home.parent / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (home / "lib" / STAND_IN).exists():
            return
        print(f"hipshift: compiling the simulated GPU for PyTorch {version}, which happens once", file=sys.stderr)
        shutil.rmtree(home, ignore_errors=True)
        # That process must import PyTorch as it is.
        environment = dict(os.environ)
        settings = environment.pop(session.VARIABLE)
        if subprocess.run([sys.executable, "-m", __name__, home, settings], env=environment).returncode != 0:
            raise HipshiftError(f"cannot compile the simulated GPU for PyTorch {version}; the messages are above")


def _write_headers(home: Path, torch_headers: Path, rocm: str) -> None:
    # torch/headeronly keeps its names, so hipcc must find it before PyTorch's own.
    first, include = home / "first", home / "include"
    for folder in [*rocm_headers.CUDA_FOLDERS, "torch/headeronly"]:
        if (torch_headers / folder).is_dir():
            shutil.copytree(torch_headers / folder, include / folder, copy_function=shutil.copyfile)
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        rocm_headers.add_hip_headers(include, importlib.import_module("torch.utils.hipify.hipify_python"))
    first.mkdir()
    (include / "torch").rename(first / "torch")
    for entry in Path(rocm, "include").iterdir():
        if not (include / entry.name).exists():
            (include / entry.name).symlink_to(entry)


def _write_hipcc(home: Path, simulator: session.Simulator) -> None:
    hipcc = home / "bin/hipcc"
    hipcc.parent.mkdir()
    command = [simulator.driver, f"--rocm-path={simulator.rocm}", f"--hip-compiler={simulator.compiler}", "-I",
               str(home / "first")]
    hipcc.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@" $HIPCC_COMPILE_FLAGS_APPEND\n')
    hipcc.chmod(0o755)


def _write_libraries(home: Path, builder: Any, simulator: session.Simulator) -> None:
    folder, runtime, blas = home / "lib", Path(simulator.libraries, "libhipshift_sim.so"), _blas(simulator)
    folder.mkdir()
    compiler = shlex.split(builder.get_cxx_compiler())
    flags = ["-std=c++20", "-O1", "-fPIC", "-D__HIP_PLATFORM_AMD__=1", "-DHIPBLAS_V2", "-I", simulator.libraries,
             *(f"-isystem{path}" for path in [*builder.include_paths(), home / "include"])]

    def compile_one(source: Path) -> Path:
        # USE_ROCM gives CUDAHooksInterface virtual functions that a CPU build's lacks.
        rocm = [] if source.name == "operators.cpp" else ["-DUSE_ROCM=1"]
        subprocess.run([*compiler, *flags, *rocm, "-c", source, "-o", folder / f"{source.stem}.o"], check=True)
        return folder / f"{source.stem}.o"

    with ThreadPoolExecutor(min(4, len(os.sched_getaffinity(0)))) as pool:
        objects = list(pool.map(compile_one, sorted(_SOURCES.glob("*.cpp"))))
    links = {"amdhip64": runtime, "c10_hip": Path(STAND_IN), "torch_hip": Path(STAND_IN),
             **{name: path for name in ("hipblas", "hipblaslt") for path in blas}}
    for name, target in links.items():
        (folder / f"lib{name}.so").symlink_to(target)
    torch_libraries = Path(builder.TORCH_LIB_PATH, "libc10.so").resolve().parent
    # The first BLAS of that name serves the whole process, so it must be the one that came with PyTorch.
    blas = [*torch_libraries.glob("libblas.so.3"), *blas]
    subprocess.run([*compiler, "-shared", *objects, "-o", folder / "linked", f"-Wl,-soname,{STAND_IN}",
                    f"-L{torch_libraries}", "-Wl,--no-as-needed", "-lc10", "-ltorch_cpu", runtime, *blas,
                    f"-Wl,-rpath,{torch_libraries}:{simulator.libraries}"], check=True)
    for path in objects:
        path.unlink()
    (folder / "linked").rename(folder / STAND_IN)


def _main() -> None:
    home = Path(sys.argv[1])
    builder = importlib.import_module("torch.utils.cpp_extension")
    simulator = session.parse(sys.argv[2]).simulator
    assert simulator
    torch_headers = next(path for path in map(Path, builder.include_paths()) if (path / "c10").is_dir())
    _write_headers(home, torch_headers, simulator.rocm)
    _write_hipcc(home, simulator)
    _write_libraries(home, builder, simulator)


if __name__ == "__main__":
    _main()
