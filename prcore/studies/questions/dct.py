"""Practice on the cosine transform."""

import numpy as np

from prcore.features.dct import cosines, dct2, inverse_dct2, psnr, zigzag
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question
from prcore.studies.dct import CELLS, SIDE, Threshold, mean_squared_error


def one_coefficient(draw: Draw) -> Question | None:
    f, u = np.array([10.0 * draw.integer(2, 24) for _ in range(4)]), draw.pick((1, 3))
    C = cosines(4)
    answer = C[u] @ f
    if abs(answer) < 5:
        return None
    return Question(
        f"A row of four pixels is ${tex(f)}$. Wave $u$ has the value "
        r"$\sqrt{2/4}\,\cos((2i+1)u\pi/8)$ at pixel $i$, counted from 0. " + f"What is coefficient {u} of the row?",
        answer,
        f"The wave is ${tex(C[u])}$. Multiply pixel by pixel and add: $"
        + " + ".join(rf"{term(c)} \times {tex(pixel)}" for c, pixel in zip(C[u], f, strict=True))
        + f" = {tex(answer)}$.",
        mistakes=[
            (answer * 2**0.5, r"Include the factor $\sqrt{2/4}$, which gives the wave a length of 1."),
            (C[u - 1] @ f, "The waves are counted from 0, and wave 0 is flat."),
        ],
    )


def quality_after_a_threshold(draw: Draw) -> Question:
    least = 10 * draw.integer(3, 6)
    sizes = [draw.integer(70, 200), draw.integer(70, 120), *(draw.integer(8, least - 2) for _ in range(3))]
    values = [10 * draw.integer(60, 140), *(size * draw.pick((-1, 1)) for size in draw.sample(sizes, 5))]
    F = np.zeros((SIDE, SIDE))
    F[tuple(index[: len(values)] for index in zigzag(SIDE, SIDE))] = values
    dropped = F * ~Threshold(least).keeps(F)
    error = mean_squared_error(inverse_dct2(dropped))
    return Question(
        f"A block of 8 by 8 has the DCT coefficients ${tex(values)}$, and the rest are 0. Those smaller in size than "
        f"{least} are dropped. What is the peak signal-to-noise ratio (PSNR) of the rebuilt block, in dB?",
        float(psnr(error)),
        "The DCT keeps lengths, so the squared error of the pixels is that of the dropped coefficients, "
        rf"${tex(dropped[dropped != 0])}$. The MSE is ${tex(CELLS * error)} / 64 = {tex(error)}$, and "
        rf"$10 \log_{{10}}(255^2 / {tex(error)}) = {tex(psnr(error))}$.",
        mistakes=[
            (float(psnr(CELLS * error)), "The MSE is a mean: divide the squared error by the 64 pixels."),
            (float(psnr(error, 255**0.5)), "Square the peak, 255."),
            (error, "That is the MSE. Now turn it into decibels."),
        ],
    )


def brighter_block(draw: Draw) -> Question:
    mean, added = 10 * draw.integer(4, 15), 5 * draw.integer(2, 12)
    before, after = (dct2(np.full((SIDE, SIDE), level))[0, 0] for level in (mean, mean + added))
    return Question(
        f"A block of 8 by 8 has $F(0, 0) = {tex(before)}$. Every pixel is made {added} grey levels brighter. What is "
        "$F(0, 0)$ now?",
        round(after),
        rf"$F(0, 0)$ is an eighth of the pixels' sum, so it grows by $64 \times {added} / 8$ to {round(after)}. The "
        "other waves each add up to zero, so their coefficients do not change.",
        mistakes=[
            (round(before) + added, "F(0, 0) is not the mean of the pixels, but eight times the mean."),
            (round(before) + CELLS * added, "F(0, 0) is the pixels' sum divided by 8."),
        ],
    )


QUESTIONS = (one_coefficient, quality_after_a_threshold, brighter_block)
