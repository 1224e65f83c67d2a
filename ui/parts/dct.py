"""The working of each tab on the cosine transform."""

from collections.abc import Iterable

from prcore.features import dct
from prcore.figures.dct import TRANSFORM_NAMES
from prcore.notation import term, tex
from prcore.studies.dct import CELLS, SIDE, Block, Compressed, Qualities, SlowFace, Wave
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.parts.formulas import named


def _psnr(lab: Experiment, errors: Iterable[tuple[str, float]]) -> None:
    with_numbers = [
        named(name, rf"10 \log_{{10}} \frac{{255^2}}{{{tex(error)}}} = {tex(dct.psnr(error))}\ \text{{dB}}")
        for name, error in errors
    ]
    lab.working(
        msg(
            "The peak signal-to-noise ratio (PSNR) compares white, 255, with the mean squared error (MSE) of the "
            "pixels before they are rounded. Each extra 6 decibels (dB) halves the typical error."
        ),
        r"\text{PSNR} = 10 \log_{10} \frac{255^2}{\text{MSE}}",
        *with_numbers,
    )


def compression(lab: Experiment, result: Compressed) -> None:
    lab.working(
        msg(
            "Each block $f$ of 8 by 8 pixels becomes 64 coefficients $F$, by the matrix $C$ of cosine waves. The "
            r"dropped ones are set to 0, which leaves $\hat F$, and the block is rebuilt as $\hat f$."
        ),
        r"F = C f C^\top, \qquad \hat f = C^\top \hat F C",
    )
    _psnr(lab, [(msg("This picture"), result.error)])


def coefficients(lab: Experiment, result: Block) -> None:
    sums = result.column_sums
    wave = dct.cosines(SIDE)[1]
    first, second, last = (rf"{term(wave[j], 3)} \times {tex(sums[j])}" for j in (0, 1, -1))
    lab.working(
        msg(
            "A coefficient multiplies each pixel $f(i, j)$ by two cosine waves, and adds the products. The factor "
            r"$a$ is $\sqrt{1/8}$ for wave 0 and $1/2$ for the others. So $F(0, 0)$ is an eighth of the pixels' sum, "
            "and $F(0, 1)$ compares the sums of the columns on the left with those on the right."
        ),
        r"F(u, v) = a(u)\,a(v) \sum_{i=0}^{7} \sum_{j=0}^{7} f(i, j) "
        r"\cos\frac{(2i+1)u\pi}{16} \cos\frac{(2j+1)v\pi}{16}",
        rf"F(0, 0) = \frac{{{tex(sums.sum())}}}{{8}} = {tex(result.coefficients[0, 0])}",
        rf"F(0, 1) = \frac{{{first} + {second} + \dots + {last}}}{{\sqrt{{8}}}} = {tex(result.coefficients[0, 1])}",
    )
    _psnr(lab, [(msg("This block"), result.error)])


def basis_picture(lab: Experiment, result: Wave) -> None:
    u = result.u
    v = result.v
    lab.working(
        msg(
            "The basis picture $B$ at row $i$ and column $j$ is the product of two waves. The factor $a$ is "
            r"$\sqrt{1/8}$ for wave 0 and $1/2$ for the others, which gives every picture a length of 1."
        ),
        r"B_{uv}(i, j) = a(u) \cos\frac{(2i+1)u\pi}{16} \times a(v) \cos\frac{(2j+1)v\pi}{16}",
        rf"B_{{{u}{v}}}(0, 0) = {tex(result.down[0])} \times {tex(result.across[0])} = {tex(result.basis[u, v, 0, 0])}",
    )


def energies(lab: Experiment, result: Qualities) -> None:
    of_each = (result.dct_error, result.kl_error, result.pixels_error)
    errors = list(zip(TRANSFORM_NAMES, of_each, strict=True))
    with_numbers = [named(name, rf"\frac{{{tex(CELLS * mse)}}}{{64}} = {tex(mse)}") for name, mse in errors]
    lab.working(
        msg(
            "A coefficient's energy $E$ is its mean square over all the blocks. Both transforms only rotate the axes, "
            "so the mean squared error (MSE) is the energy that is dropped, per pixel. The Karhunen-Loève (K-L) "
            "transform subtracts the mean block, and then uses the eigenvectors of the blocks' covariance matrix. "
            "These put the most energy into the first $k$ numbers. “Plain pixels” keeps the $k$ pixels that vary "
            "most, and replaces each of the others by its mean."
        ),
        r"\text{MSE} = \frac{1}{64} \sum_{j > k} E_j",
        *with_numbers,
    )
    _psnr(lab, errors)


def features(lab: Experiment, face: SlowFace) -> None:
    shown = [tex(value) for value in face.coefficients[:5]]
    if len(face.coefficients) > len(shown):
        shown.append(r"\dots")
    lab.working(
        msg(
            "The whole face is one block, with coefficients $F$. Its features $y$ are the first $k$ in the zigzag, "
            "and it takes the name of the training shot with the nearest features."
        ),
        r"y = (F(0,0);\ F(0,1);\ F(1,0);\ F(2,0);\ F(1,1);\ \dots)",
        "y = (" + r";\ ".join(shown) + ")",
    )
