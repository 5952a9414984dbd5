"""scipy.fft, which keeps float32 and caches its plans."""

import numpy as np
import scipy.fft

VERSION = f"SciPy {scipy.__version__}"


def contenders(row, out, x, *others):
    if row == "fft":
        z = x.view(np.complex64).ravel()
        return {"SciPy": lambda: scipy.fft.fft(z)}
    return {"SciPy": lambda: scipy.fft.rfft(x)} if row == "rfft" else {}
