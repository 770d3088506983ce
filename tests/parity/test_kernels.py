"""The source defines the bits: interpreted, native and WebAssembly runs agree exactly."""

import inspect
import json
from pathlib import Path

import numpy as np
import pytest

from chromatic_orbits import backend
from chromatic_orbits.kernels import events, forces, measures
from chromatic_orbits.kernels.collisions import merge, remove
from chromatic_orbits.kernels.integrators import dust_steps, leapfrog, own_steps, shared_steps
from parity.runs import RUNS, fingerprint, long_fingerprints
from sitebuild.paths import PACKAGE
from sitebuild.runtime.packs import run_in_pyodide, wheels
from specimens import ORBITS, expected_motion, orbit

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def in_webassembly():
    folders = {"wheels": wheels() / "unpacked", "source": PACKAGE.parent, "tests": HERE.parent}
    return json.loads(run_in_pyodide(HERE / "in_pyodide.py", **folders))


def test_interpreted_and_native_agree_on_every_entry(monkeypatch):
    native, called = {name: fingerprint(name) for name in RUNS}, set()

    def interpret(kernel, *arguments):
        called.add(kernel)
        return _plain(backend.source_for(kernel, getattr(arguments[0], "dimensions", 2))(*arguments))

    monkeypatch.setattr(backend, "run", interpret)
    monkeypatch.setattr(backend, "prepared", lambda *call: lambda: interpret(*call))
    assert {name: fingerprint(name) for name in RUNS} == native
    modules = dust_steps, events, forces, leapfrog, measures, merge, own_steps, remove, shared_steps
    members = (inspect.getmembers(module, inspect.isfunction) for module in modules)
    assert called == {kernel for found in members for _, kernel in found if "symbol" in vars(kernel)}


def test_kernels_built_from_other_source_are_refused(monkeypatch):
    monkeypatch.setattr(backend, "source_stamp", lambda: "built_from_another")
    with pytest.raises(ImportError, match=r"stale\. Run `python3 build\.py`"):
        backend._library.__wrapped__("kernels-native.so")


def _plain(result):
    return result.item() if isinstance(result, np.generic) else result


@pytest.mark.parametrize("name", RUNS)
def test_native_and_webassembly_agree(name, in_webassembly):
    assert in_webassembly["runs"][name] == fingerprint(name)


def test_every_scene_has_the_same_bits_in_webassembly(in_webassembly):
    assert in_webassembly["long"] == long_fingerprints()


def test_published_orbits_end_where_expected_in_webassembly(in_webassembly):
    for name in ORBITS:
        assert np.abs(in_webassembly["orbits"][name] - expected_motion(orbit(name))).max() < 1e-7, name
