"""`hipshift exec` puts this folder on the PYTHONPATH, so that every Python below it starts here."""

import importlib.machinery
import importlib.util
import os
import sys

from hipshift import hooks

hooks.install()

# This file hides the installation's own of that name.
_others = [folder for folder in sys.path if folder != os.path.dirname(__file__)]
if (_hidden := importlib.machinery.PathFinder.find_spec("sitecustomize", _others)) and _hidden.loader:
    _hidden.loader.exec_module(importlib.util.module_from_spec(_hidden))
