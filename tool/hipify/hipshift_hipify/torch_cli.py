"""hipify_torch's hipify_cli.py: its flags, configuration file, custom map and result dump."""

from __future__ import annotations

import argparse
import importlib.metadata
import json
import os
from pathlib import Path
from typing import Any

from hipshift import HipshiftError
from hipshift.command import settings_for

from .torch_tree import Project

_LISTS = ("includes", "ignores", "header_include_dirs", "extra_files")
_KEYS = ("project_directory", "output_directory", "custom_map_json", "hipify_extra_files_only", *_LISTS)
_DEFAULT_MAP = "custom_hipify_mappings.json"


def _list(text: str) -> list[str]:
    return [item for item in text.removeprefix("[").removesuffix("]").split(";") if item]


def _read_object(path: str) -> dict[str, Any]:
    try:
        value = json.loads(Path(path).read_bytes())
    except ValueError as error:
        raise HipshiftError(f"{path}: {error}") from None
    if not isinstance(value, dict):
        raise HipshiftError(f"{path}: expected a JSON object")
    return value


def _read_config(path: str) -> dict[str, Any]:
    config = {key: value for key, value in _read_object(path).items() if value is not None}
    for key, value in config.items():
        if key not in _KEYS:
            raise HipshiftError(f'{path}: the key "{key}" is not supported')
        if not isinstance(value, list if key in _LISTS else bool if key == "hipify_extra_files_only" else str):
            raise HipshiftError(f'{path}: "{key}" has a value of the wrong type')
        if key.endswith("_directory"):
            config[key] = os.path.join(os.path.dirname(path), value)
    return config


def _custom_map(path: str | None) -> dict[str, str]:
    if not path and not os.path.exists(_DEFAULT_MAP):
        return {}
    pairs = _read_object(path or _DEFAULT_MAP).get("custom_map")
    if not isinstance(pairs, dict) or not all(old and isinstance(new, str) for old, new in pairs.items()):
        raise HipshiftError(f'{path or _DEFAULT_MAP}: expected {{"custom_map": {{"from": "to"}}}}')
    return pairs


def _torch_options(folder: Path, asks_for_v2: bool) -> list[str]:
    """Version 2 of the old tool is PyTorch's convention from 2.11 on. Without it or a PyTorch, it used the older."""
    if asks_for_v2:
        return ["--torch", "2.11"]
    try:
        importlib.metadata.version("torch")
    except importlib.metadata.PackageNotFoundError:
        return [] if settings_for(folder, []).names_torch else ["--torch", "2.10"]
    return []


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(description="Translates a project with hipshift, as hipify_torch lays it out.")
    for name in ("project-directory", "output-directory", "custom-map-json", "config-json"):
        parser.add_argument(f"--{name}", metavar="PATH")
    for name in ("includes", "ignores", "header-include-dirs"):
        parser.add_argument(f"--{name}", type=_list, metavar="[A;B]")
    parser.add_argument("--dump-dict-file", default="hipify_output_dict_dump.txt", metavar="PATH")
    parser.add_argument("--list-files-only", action="store_true", help="print the files that would be translated")
    parser.add_argument("--v2", action="store_true", help="PyTorch's conventions from 2.11 on")
    given = parser.parse_args(words)

    config = {key: value for key, value in vars(given).items() if key in _KEYS and value is not None}
    if given.config_json:
        if config:
            parser.error(f"--{next(iter(config)).replace('_', '-')} has no effect beside --config-json")
        config = _read_config(given.config_json)
    if not os.path.isdir(config.get("project_directory", "")):
        raise HipshiftError("the project directory is not given, or is not a folder")

    source = Path(os.path.abspath(config["project_directory"]))
    project = Project(source, Path(os.path.abspath(config.get("output_directory") or source)),
                      config.get("includes", ["*"]), config.get("ignores", []), config.get("header_include_dirs", []),
                      config.get("extra_files", []), config.get("hipify_extra_files_only", False))
    if given.list_files_only:
        print(*project.starting_files(source), sep="\n")
        return 0
    results = project.translate(_custom_map(config.get("custom_map_json")), _torch_options(source, given.v2))
    Path(given.dump_dict_file).write_text(json.dumps(results))
    return 0
