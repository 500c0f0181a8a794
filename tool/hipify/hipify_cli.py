#!/usr/bin/env python3
import sys

sys.dont_write_bytecode = True

from hipshift_hipify import torch_cli, run  # noqa: E402

run(torch_cli.main)
