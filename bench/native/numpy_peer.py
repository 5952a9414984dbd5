"""Answers the same requests as main.cpp does, for NumPy. It prints its version first."""

import json
import sys
from timeit import Timer

import numpy as np

BATCH_SECONDS = 2e-3
ROUNDS = 4
SAMPLES = 61


def noise(length, seed):
    bits = (3 * np.arange(length, dtype=np.uint32) + (seed + 1)) * np.uint32(2654435761)
    bits = (bits ^ (bits >> 15)) * np.uint32(2246822519)
    return (bits >> 8) / 2.0**24


def runs(out, a, b=None, c=None):
    """Each row's fastest form: in place, with no temporaries."""
    rows, out_rows = (x[: len(x) // 3 * 3].reshape(-1, 3) for x in (a, out))

    def chain():
        np.multiply(np.subtract(a, b, out), c, out)
        np.maximum(np.add(out, 0.5, out), 0, out=out)

    def sigmoid():
        np.exp(np.negative(a, out), out)
        np.reciprocal(np.add(out, 1, out), out)

    def softmax():
        np.exp(np.subtract(a, a.max(), out), out)
        np.multiply(out, 1 / out.sum(), out)

    return {
        "add": lambda: np.add(a, b, out),
        "mul": lambda: np.multiply(a, b, out),
        "maximum": lambda: np.maximum(a, b, out=out),
        "divRelu": lambda: np.maximum(np.divide(a, b, out), 0, out=out),
        "sqrt": lambda: np.sqrt(a, out),
        "chain": chain,
        "scaleColumns": lambda: np.multiply(rows, b, out_rows),
        "scaleRows": lambda: np.multiply(rows, b[:, None], out_rows),
        "exp": lambda: np.exp(a, out),
        "log": lambda: np.log(a, out),
        "tanh": lambda: np.tanh(a, out),
        "sigmoid": sigmoid,
        "softmax": softmax,
        "sum": lambda: out.fill(np.add.reduce(a)),
        "max": lambda: out.fill(np.maximum.reduce(a)),
        "argmax": lambda: out.fill(a.argmax()),
        "dot": lambda: out.fill(a.dot(b)),
        "sumColumns": lambda: np.add.reduce(rows, 0, out=out),
        "addHalf": lambda: np.add(a, b, out),
        "cast": lambda: np.copyto(out, a),
    }


def best_nanoseconds(run):
    timer = Timer(run)
    calls = 1
    while timer.timeit(calls) < BATCH_SECONDS:
        calls *= 2
    return min(timer.repeat(ROUNDS, calls)) / calls * 1e9


def answer(request):
    row, out_dtype, out_length, dtype, low, high, *lengths = request.split()
    low, high = float(low), float(high)
    inputs = [
        (low + (high - low) * noise(int(length), seed)).astype(dtype)
        for seed, length in enumerate(lengths)
    ]
    out = np.zeros(int(out_length), out_dtype)
    run = runs(out, *inputs).get(row)
    if not run:
        return {}
    time = best_nanoseconds(run)
    samples = out[np.arange(SAMPLES) * (len(out) - 1) // (SAMPLES - 1)]
    return {"NumPy": {"time": time, "samples": samples.tolist()}}


np.seterr(divide="ignore")
print(json.dumps(np.__version__), flush=True)
for line in sys.stdin:
    print(json.dumps(answer(line)), flush=True)
