"""MobileNetV3-Small: a convolutional network that others trained to name 1,000 kinds of object.

Without its last layer, which does the naming, it describes a picture by 1,024 numbers.
A picture, and each layer's response to it, is an array (height, width, channels).
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from prcore.validation import Array

SIDE = 224  # pixels of the pictures on which it was trained
# Of their red, green and blue. They are repeated for a whole row of pixels, since NumPy is slow on runs of three.
MEAN = np.full((SIDE, 3), [0.485, 0.456, 0.406], np.float32)
SPREAD = np.full((SIDE, 3), [0.229, 0.224, 0.225], np.float32)
OUTPUTS = 1024


class Layer(NamedTuple):
    w: Array  # (size, size, channels in, channels out); channels in is 1 if each channel is filtered alone
    b: Array  # (channels out,)


Network = Mapping[str, Layer]


def relu(x: Array) -> Array:
    return x.clip(0, np.inf)


def hard_sigmoid(x: Array) -> Array:
    return (x / 6 + 0.5).clip(0, 1)


def hard_swish(x: Array) -> Array:
    return x * hard_sigmoid(x)


BLOCKS = (  # the name, the stride and the activation of each
    ("blocks.1.0", 2, relu),
    ("blocks.1.1", 1, relu),
    ("blocks.2.0", 2, hard_swish),
    ("blocks.2.1", 1, hard_swish),
    ("blocks.2.2", 1, hard_swish),
    ("blocks.3.0", 1, hard_swish),
    ("blocks.3.1", 1, hard_swish),
    ("blocks.4.0", 2, hard_swish),
    ("blocks.4.1", 1, hard_swish),
    ("blocks.4.2", 1, hard_swish),
)


def windows(x: Array, size: int, stride: int) -> Array:
    """The square round every `stride`-th pixel (height, width, channels, size, size), with zeros beyond the edge."""
    edge = size // 2
    height, width, channels = x.shape
    padded = np.zeros((height + 2 * edge, width + 2 * edge, channels), x.dtype)
    padded[edge : edge + height, edge : edge + width] = x
    return sliding_window_view(padded, (size, size), axis=(0, 1))[::stride, ::stride]


def convolve(x: Array, layer: Layer, stride: int) -> Array:
    """Each output is a weighted sum over a window, and over all the channels."""
    squares = windows(x, len(layer.w), stride)
    return np.tensordot(squares, layer.w, axes=((3, 4, 2), (0, 1, 2))) + layer.b


def filter_each(x: Array, layer: Layer, stride: int) -> Array:
    """Each channel is convolved with a filter of its own."""
    squares = windows(x, len(layer.w), stride)
    return np.einsum("yxcij,ijc->yxc", squares, layer.w[:, :, 0]) + layer.b


def mix(x: Array, layer: Layer) -> Array:
    """At each pixel, the new channels are weighted sums of the old ones."""
    pixels = x.reshape(-1, x.shape[-1])
    mixed = pixels @ layer.w[0, 0] + layer.b
    return mixed.reshape(*x.shape[:-1], -1)


def stress(x: Array, network: Network, block: str) -> Array:
    """Turn each channel up or down, by what the whole picture holds ("squeeze and excitation")."""
    if f"{block}.se.conv_reduce" not in network:
        return x
    summary = relu(mix(x.mean(axis=(0, 1)), network[f"{block}.se.conv_reduce"]))
    return x * hard_sigmoid(mix(summary, network[f"{block}.se.conv_expand"]))


def forward(rgb: Array, network: Network) -> Array:
    """The last hidden layer's response (1024,) to a picture (224, 224, 3) of levels from 0 to 255."""
    x = (rgb.astype(np.float32) / 255 - MEAN) / SPREAD
    x = hard_swish(convolve(x, network["conv_stem"], stride=2))
    x = relu(filter_each(x, network["blocks.0.0.conv_dw"], stride=2))
    x = mix(stress(x, network, "blocks.0.0"), network["blocks.0.0.conv_pw"])
    for block, stride, activation in BLOCKS:
        y = activation(mix(x, network[f"{block}.conv_pw"]))  # to many channels
        y = activation(filter_each(y, network[f"{block}.conv_dw"], stride))
        y = mix(stress(y, network, block), network[f"{block}.conv_pwl"])  # and back to a few
        x = x + y if y.shape == x.shape else y
    x = hard_swish(mix(x, network["blocks.5.0.conv"]))
    x = x.mean(axis=(0, 1))  # what is in the picture, wherever it is
    return hard_swish(mix(x, network["conv_head"]))


def layers_of(tensors: Mapping[str, Array]) -> dict[str, Layer]:
    """The layers, from the arrays of the published file."""
    layers = {}
    for key, w in tensors.items():
        if w.ndim == 4:
            name = key.removesuffix(".weight")
            layers[name] = _layer(name, w.transpose(2, 3, 1, 0), tensors)
    return layers


def _layer(name: str, w: Array, tensors: Mapping[str, Array]) -> Layer:
    """A layer has a bias, or else a batch normalisation γ(x − μ)/σ + β after it, which is taken into w and b."""
    if f"{name}.bias" in tensors:
        return Layer(np.ascontiguousarray(w), tensors[f"{name}.bias"])
    norm = _normalisation_after(name)
    scale = tensors[f"{norm}.weight"] / np.sqrt(tensors[f"{norm}.running_var"] + 1e-5)  # γ/σ
    b = tensors[f"{norm}.bias"] - scale * tensors[f"{norm}.running_mean"]  # β − γμ/σ
    return Layer(np.ascontiguousarray(w * scale), b)


def _normalisation_after(name: str) -> str:
    """They are numbered in the order of their block's layers."""
    block, _, layer = name.rpartition(".")
    if not block:
        return "bn1"
    order = ["conv_pw", "conv_dw", "conv_pwl"]
    if block == "blocks.0.0":
        order = ["conv_dw", "conv_pw"]
    elif block == "blocks.5.0":
        order = ["conv"]
    return f"{block}.bn{order.index(layer) + 1}"
