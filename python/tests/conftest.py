import json
import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def command_line():
    """Runs the native program, and gives what it prints."""

    def call(*words, document=None):
        given = document and json.dumps(document)
        program = os.environ["SIGHTLINE"]
        return subprocess.run([program, *words], input=given, capture_output=True, text=True, check=True).stdout

    return call


@pytest.fixture
def room():
    return {"world": {"rows": ["S..#.", "....G"], "moves": 4}, "horizon": 12, "episodes": 20}
