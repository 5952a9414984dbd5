"""Answers the same requests as main.cpp does, for NumPy, and for SciPy and Pillow if they are
installed. It prints their versions first."""

import json
import sys
from importlib import import_module
from importlib.util import find_spec
from math import prod
from timeit import Timer

import numpy as np

BATCH_SECONDS = 2e-3
ROUNDS = 4
SAMPLES = 61

# Each module has VERSION, and contenders(row, out, *inputs), which gives a dictionary of functions
# to time. One that can't write to `out` returns its result, which its `restore`, if it has one,
# puts in the common order.
MODULES = {"numpy": "numpy_runs", "scipy": "scipy_runs", "PIL": "pillow_runs"}
PEERS = [import_module(module) for package, module in MODULES.items() if find_spec(package)]


def noise(length, seed):
    bits = (3 * np.arange(length, dtype=np.uint32) + (seed + 1)) * np.uint32(2654435761)
    bits = (bits ^ (bits >> 15)) * np.uint32(2246822519)
    return (bits >> 8) / 2.0**24


def read_array(description, seed):
    dtype, low, high, *lengths = description.split()
    low, high, shape = float(low), float(high), [int(length) for length in lengths]
    return (low + (high - low) * noise(prod(shape), seed)).astype(dtype).reshape(shape)


def best_nanoseconds(run):
    timer = Timer(run)
    calls = 1
    while timer.timeit(calls) < BATCH_SECONDS:
        calls *= 2
    return min(timer.repeat(ROUNDS, calls)) / calls * 1e9


def sample(run, out):
    out.fill(0)
    result = run()
    if hasattr(run, "restore"):
        result = run.restore(result)
    if result is not None:
        values = np.asarray(result).ravel()
        values = values.view(values.real.dtype)
        out.flat[: len(values)] = values
    return out.flat[np.arange(SAMPLES) * (out.size - 1) // (SAMPLES - 1)].tolist()


def answer(request):
    row, *descriptions = request.split(",")
    *inputs, out = (read_array(text, seed) for seed, text in enumerate(descriptions))
    return {
        name: {"samples": sample(run, out), "time": best_nanoseconds(run)}
        for peer in PEERS
        for name, run in peer.contenders(row, out, *inputs).items()
        if run
    }


np.seterr(divide="ignore")
print(json.dumps([peer.VERSION for peer in PEERS]), flush=True)
for line in sys.stdin:
    print(json.dumps(answer(line)), flush=True)
