"""Simulated tables of spectra and of assays."""

import numpy as np
import pandas as pd


def scattered_spectra(samples=24, heading="{:g}", wavelengths=range(1000, 1200, 4), seed=0):
    """Two spectra of each sample. The classes differ in a small peak at 1100, under a large shift and stretch."""
    rng = np.random.default_rng(seed)
    at = np.array(wavelengths, float)
    sample = np.arange(samples).repeat(2)
    height = 0.1 * (sample % 2)
    pure = np.exp(-(((at - 1050) / 30) ** 2)) + height[:, None] * np.exp(-(((at - 1100) / 8) ** 2))
    X = rng.uniform(0.5, 2, (len(sample), 1)) * pure + rng.uniform(0, 5, (len(sample), 1))
    X += rng.normal(0, 0.002, X.shape)
    about = pd.DataFrame({"sample": sample + 1, "class": np.where(sample % 2, "blend", "pure")})
    return about.join(pd.DataFrame(X.round(5), columns=[heading.format(value) for value in at]))


def diluted_assays(rows=60, seed=0):
    """The classes differ in the ratio of Cu to Zn, and each row is diluted by anything up to a thousandfold."""
    rng = np.random.default_rng(seed)
    rich = np.arange(rows) % 2
    X = np.exp(rng.normal(0, 0.1, (rows, 4)) + np.outer(rich, [0.5, -0.5, 0, 0])) * [40, 90, 5, 700]
    X *= 10 ** rng.uniform(-3, 0, (rows, 1))
    return pd.DataFrame(X, columns=["Cu", "Zn", "As", "Fe"]).assign(type=np.where(rich, "ore", "waste"))
