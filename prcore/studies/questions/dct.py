"""Practice on the cosine transform."""

import numpy as np

from prcore.features.dct import cosines, dct2, inverse_dct2, psnr, zigzag
from prcore.notation import term, tex
from prcore.practice.question import Draw, Question, titled
from prcore.studies.dct import CELLS, SIDE, Threshold, mean_squared_error
from prcore.text.messages import msg


@titled(msg("One coefficient"))
def one_coefficient(draw: Draw) -> Question | None:
    f = 10.0 * np.array(draw.integers(2, 24, 4))
    u = draw.pick((1, 3))
    C = cosines(4)
    answer = C[u] @ f
    if abs(answer) < 5:
        return None
    products = [rf"{term(c)} \times {tex(pixel)}" for c, pixel in zip(C[u], f, strict=True)]
    return Question(
        msg(
            r"A row of four pixels is ${pixels}$. Cosine wave $u$ has the value $\sqrt{{2/4}}\,\cos((2i+1)u\pi/8)$ at "
            "pixel $i$, where $i$ counts from 0. What is the row's coefficient for $u = {u}$?",
            pixels=tex(f),
            u=u,
        ),
        answer,
        msg(
            "The wave is ${wave}$. Multiply it by the row, pixel by pixel, and add: ${products} = {answer}$.",
            wave=tex(C[u]),
            products=" + ".join(products),
            answer=tex(answer),
        ),
        mistakes=[
            (answer * 2**0.5, msg(r"Include the factor $\sqrt{2/4}$, which gives the wave a length of 1.")),
            (C[u - 1] @ f, msg("The waves are counted from 0, and wave 0 is flat.")),
        ],
    )


@titled(msg("Quality after dropping small coefficients"))
def quality_after_a_threshold(draw: Draw) -> Question:
    least = 10 * draw.integer(3, 6)
    sizes = [draw.integer(70, 200), draw.integer(70, 120), *draw.integers(8, least - 2, 3)]
    values = [10 * draw.integer(60, 140)]
    for size in draw.sample(sizes, 5):
        values.append(size * draw.pick((-1, 1)))
    rows, columns = zigzag(SIDE, SIDE)
    F = np.zeros((SIDE, SIDE))
    F[rows[: len(values)], columns[: len(values)]] = values
    dropped = F * ~Threshold(least).keeps(F)
    error = mean_squared_error(inverse_dct2(dropped))
    return Question(
        msg(
            "A block of 8 by 8 pixels has the DCT coefficients ${values}$, and the rest are 0. Those with an absolute "
            "value below {least} are dropped. What is the peak signal-to-noise ratio (PSNR) of the rebuilt "
            "block, in dB?",
            values=tex(values),
            least=least,
        ),
        float(psnr(error)),
        msg(
            "The DCT preserves lengths, so the squared error of the pixels is the sum of the squares of the dropped "
            "coefficients, ${dropped}$. The mean squared error (MSE) is ${mean}$, and ${decibels}$.",
            dropped=tex(dropped[dropped != 0]),
            mean=f"{tex(CELLS * error)} / 64 = {tex(error)}",
            decibels=rf"10 \log_{{10}}(255^2 / {tex(error)}) = {tex(psnr(error))}",
        ),
        mistakes=[
            (float(psnr(CELLS * error)), msg("Use the mean squared error: divide the sum by the 64 pixels.")),
            (float(psnr(error, 255**0.5)), msg("Square the peak value, 255.")),
            (error, msg("That is the mean squared error. Now convert it to decibels.")),
        ],
    )


@titled(msg("A brighter block"))
def brighter_block(draw: Draw) -> Question:
    mean = 10 * draw.integer(4, 15)
    added = 5 * draw.integer(2, 12)
    block = np.full((SIDE, SIDE), mean)
    before = round(dct2(block)[0, 0])
    after = round(dct2(block + added)[0, 0])
    return Question(
        msg(
            "A block of 8 by 8 pixels has $F(0, 0) = {before}$. Every pixel is made {added} grey levels brighter. "
            "What is $F(0, 0)$ now?",
            before=tex(before),
            added=added,
        ),
        after,
        msg(
            r"$F(0, 0)$ is the sum of the pixels divided by 8, so it grows by $64 \times {added} / 8$ to {after}. "
            "Each of the other waves sums to zero, so their coefficients do not change.",
            added=added,
            after=after,
        ),
        mistakes=[
            (before + added, msg("$F(0, 0)$ is not the mean of the pixels, but eight times the mean.")),
            (before + CELLS * added, msg("$F(0, 0)$ is the sum of the pixels divided by 8.")),
        ],
    )


QUESTIONS = (one_coefficient, quality_after_a_threshold, brighter_block)
