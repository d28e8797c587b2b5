"""Maturin's build, after that of the notebook widget's script. `pip install git+URL` comes through here."""

import subprocess
import warnings
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_wheel",
]


def build_wheel(*arguments: Any, **options: Any) -> str:
    # The script needs Node, and nothing else in the package does.
    if not Path("python/sightline/widget.js").exists() and subprocess.call(["cargo", "xtask", "dist"]) != 0:
        warnings.warn("The widget's script could not be built, so sightline.Playground will not work.", stacklevel=1)
    return str(maturin.build_wheel(*arguments, **options))
