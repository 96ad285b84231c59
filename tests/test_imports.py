import ast
import subprocess
import sys
from pathlib import Path

import pytest

import ctxkit

# Each imports only from those before it. A result's `.plot()` loads `display` when it is called.
LAYERS = ["load", "samples", "models", "strategies", "shells", "experiments", "display", "views"]


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_run_one_way(layer):
    later = tuple(f"ctxkit.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    paths = list((Path(ctxkit.__file__).parent / layer).rglob("*.py"))
    assert paths
    for path in paths:
        imported = [
            node.module for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.ImportFrom)
        ]
        assert not [module for module in imported if module.startswith(later)], path


def test_a_run_loads_no_plotting_widget_embedding_or_api_library():
    code = "import sys, ctxkit as ck; ck.run(ck.sliding_window, 'meeting').survival; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"plotly", "ipywidgets", "pandas", "onnxruntime", "openai"} & set(loaded)


def test_any_module_can_be_the_first_to_be_imported():
    code = """
import importlib, pkgutil, sys, ctxkit
for name in [found.name for found in pkgutil.walk_packages(ctxkit.__path__, "ctxkit.")]:
    for loaded in [each for each in sys.modules if each.startswith("ctxkit") and each != "ctxkit.tokens"]:
        del sys.modules[loaded]
    importlib.import_module(name)
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
