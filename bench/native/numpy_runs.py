"""NumPy's form of each row."""

import numpy as np

VERSION = f"NumPy {np.__version__}"


def operations(out, a, b=None, c=None):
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


def algorithms(out, a, b=None, *others):
    """With `out` wherever that is faster. Masks and indices have NumPy's own dtypes beforehand."""
    a, b = (x.astype(np.intp) if x is not None and x.dtype == np.int32 else x for x in (a, b))
    mask = a.view(bool) if a.dtype == np.uint8 else None
    return {
        "take": lambda: a.take(b, 0),
        "nonzero": lambda: np.flatnonzero(mask),
        "compress": lambda: b.compress(mask),
        "bincount": lambda: np.bincount(a, b, len(out)),
        "histogram": lambda: np.histogram(a, len(out), (0, 1))[0],
        "cumsum": lambda: np.cumsum(a, -1, out=out),
        "concat": lambda: np.concatenate((a, b, *others), out=out),
        "sort": sort_of(a),
        "argsort": lambda: np.argsort(a, kind="stable"),
        "median": lambda: np.median(a, -1),
        "convolve": lambda: np.convolve(a, b, "valid"),
    }


def sort_of(x):
    """The stable sort of bytes is a radix sort, and the default one of floats is vectorised."""
    kind = "stable" if x.itemsize == 1 else None
    return lambda: np.sort(x, kind=kind)


def unstable_argsort(x):
    def run():
        return x.argsort()

    run.restore = lambda order: order[np.lexsort((order, x[order]))]
    return run


def contenders(row, out, *inputs):
    runs = {"NumPy": algorithms(out, *inputs).get(row)}
    if not runs["NumPy"] and out.ndim == 1:
        runs["NumPy"] = operations(out, *inputs).get(row)
    if row == "argsort":
        runs["NumPy, unstable"] = unstable_argsort(*inputs)
    return runs
