"""Pillow's resize, which always antialiases."""

import PIL
from PIL import Image

VERSION = f"Pillow {PIL.__version__}"

FILTERS = {"resizeLinear": Image.Resampling.BILINEAR, "resizeCubic": Image.Resampling.BICUBIC}


def contenders(row, out, x, *others):
    if row not in FILTERS:
        return {}
    # It would premultiply RGBA by alpha, and takes CMYK as four plain channels.
    image = Image.frombytes("CMYK" if x.ndim == 3 else "F", x.shape[1::-1], x.tobytes())
    return {"Pillow": lambda: image.resize(out.shape[1::-1], FILTERS[row])}
