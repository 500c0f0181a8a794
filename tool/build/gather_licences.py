"""Copies the licences of installed conda packages: gather_licences.py PREFIX FOLDER PACKAGE..."""

import json
import shutil
import sys
from pathlib import Path


def main() -> None:
    prefix, folder, *names = sys.argv[1:]
    records = [json.loads(path.read_text()) for path in Path(prefix, "conda-meta").glob("*.json")]
    installed = {record["name"]: record for record in records}
    for name in names:
        # The texts are not installed, but stay in the package cache.
        texts = Path(installed[name]["extracted_package_dir"], "info/licenses")
        if not texts.is_dir():
            sys.exit(f"{texts} is gone: remove {prefix}, so that it is installed again")
        shutil.copytree(texts, Path(folder, f"{name}-{installed[name]['version']}"))


if __name__ == "__main__":
    main()
