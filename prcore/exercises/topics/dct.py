"""The cosine transform: its waves, a block's coefficients, and a picture rebuilt from a few of them."""

import numpy as np

from prcore.datasets import CATALOGUE
from prcore.display.blocks import Chart, Pictures, gallery
from prcore.exercises.exercise import Arguments, Exercise, Mistake, Scene
from prcore.features.dct import block_dct, cosines, dct2, from_blocks, inverse_dct2, rebuild
from prcore.figures.dct import coefficient_grid
from prcore.figures.mosaic import mosaic
from prcore.studies.dct import SIDE, Zigzag
from prcore.studies.photo import bundled_photo, grey_levels
from prcore.text.messages import msg
from prcore.validation import Array

ORIGIN = CATALOGUE["camera"].origin
MATRIX = msg("You need the matrix $C$ from the first exercise, so copy your `cosines` into this program.")


def close_up() -> Array:
    """Three by three blocks of the cameraman's face."""
    return bundled_photo("camera").pixels[136:160, 224:248].astype(float)


def basis_from_waves() -> Scene:
    def draw(C: Array, title: str) -> Pictures:
        basis = np.einsum("ui,vj->uvij", C, C)  # wave u going down, times wave v going across
        return gallery(title, [mosaic(basis, 0, 0)], [msg("All 64 basis pictures")], width=280)

    return Scene((SIDE,), draw, msg("Each basis picture is one of the waves going down, times one going across."))


def with_one_factor(size: int) -> Array:
    C = cosines(size)
    C[0] *= np.sqrt(2)
    return C


def without_factors(size: int) -> Array:
    return with_one_factor(size) * np.sqrt(size / 2)


WAVES = Exercise(
    id="waves",
    title=msg("The cosine waves"),
    step=cosines,
    task=msg(
        r"Return the $N \times N$ matrix $C$ whose row $u$ is a cosine wave over the pixels $i$: "
        r"$C_{ui} = a(u) \cos\frac{(2i + 1) u \pi}{2N}$. Both $u$ and $i$ count from 0. The factor is "
        r"$a(0) = \sqrt{1/N}$, and $a(u) = \sqrt{2/N}$ for the other waves."
    ),
    hints=(
        msg("Two loops will do, one over `u` and one over `i`, filling `np.zeros((size, size))`."),
        msg("Without loops: `np.arange(size)[:, None]` is a column of every $u$, and `np.arange(size)` a row of $i$."),
        msg("To check your matrix, print `C @ C.T`. It should be the identity matrix."),
    ),
    by_hand=(3,),
    larger=lambda rng: (int(rng.integers(4, 13)),),
    edges={msg("One pixel"): (1,), msg("Two pixels"): (2,)},
    mistakes=(
        Mistake("first_row", msg(r"Wave 0 has a factor of its own, $\sqrt{1/N}$."), with_one_factor),
        Mistake("no_factor", msg("Multiply each wave by $a(u)$, which gives it a length of 1."), without_factors),
        Mistake("columns", msg("Each wave is a row, not a column."), lambda size: cosines(size).T),
    ),
    make_scene=basis_from_waves,
)


def random_picture(rng: np.random.Generator, height: int = 4, width: int = 4) -> Array:
    return rng.integers(0, 256, (height, width)).astype(float)


def coefficients_of_a_block() -> Scene:
    def draw(F: Array, title: str) -> Chart:
        return coefficient_grid(F, title, ".0f", 300)

    return Scene((close_up()[:SIDE, :SIDE],), draw, ORIGIN)


TRANSFORM = Exercise(
    id="transform",
    title=msg("The coefficients of a block"),
    step=dct2,
    task=msg(
        r"Return the coefficients $F = C f C^\top$ of a picture $f$. If it is not square, the $C$ on the left has the "
        r"size of its height, and the one on the right has the size of its width. Each test gives one picture."
    ),
    hints=(
        MATRIX,
        msg("`C @ f` transforms each column of the picture. Multiplying by `C.T` on the right transforms each row."),
    ),
    by_hand=(np.array([[10.0, 6.0], [4.0, 0.0]]),),
    larger=lambda rng: (random_picture(rng),),
    edges={
        msg("A flat block"): (np.full((3, 3), 100.0),),
        msg("A picture that is not square"): (random_picture(np.random.default_rng(0), 3, 5),),
    },
    mistakes=(
        Mistake(
            "columns_only",
            msg(r"You have transformed only the columns. Multiply by $C^\top$ on the right too."),
            lambda f: cosines(len(f)) @ f,
        ),
        Mistake("inverse", msg(r"This is the inverse, $C^\top f C$. Transpose the other matrix."), inverse_dct2),
        Mistake(
            "untransposed",
            msg(r"The matrix on the right must be transposed: $C^\top$."),
            lambda f: cosines(len(f)) @ f @ cosines(f.shape[1]),
        ),
    ),
    make_scene=coefficients_of_a_block,
)


def coefficients_and_mask(rng: np.random.Generator, height: int = 4, width: int = 4) -> Arguments:
    return dct2(random_picture(rng, height, width)), rng.random((height, width)) < 0.5


def rebuilt_close_up() -> Scene:
    picture = close_up()
    F = block_dct(picture)
    rule = Zigzag()

    def draw(blocks: Array, title: str) -> Pictures:
        pictures = grey_levels(np.array([picture, from_blocks(blocks, picture.shape)]))
        captions = (msg("Original"), msg("From {count} of 64 coefficients", count=rule.count))
        return gallery(title, pictures, captions, width=168)

    return Scene((F, rule.keeps(F).copy()), draw, ORIGIN)


REBUILD = Exercise(
    id="rebuild",
    title=msg("Compress and rebuild"),
    step=rebuild,
    task=msg(
        r"Set each coefficient to 0 where `kept` is false, which leaves $\hat F$. Return the picture "
        r"$\hat f = C^\top \hat F C$. The $C$ on the left has the size of the picture's height, and the one on the "
        "right has the size of its width. The last test gives many blocks at once: the last two axes are then a "
        "block's rows and columns. Do not change the arrays that you are given."
    ),
    hints=(
        MATRIX,
        msg("`coefficients * kept` is a new array, with 0 wherever `kept` is false."),
        msg("`height, width = coefficients.shape[-2:]`, and `@` works on those two axes, for one block or for many."),
    ),
    by_hand=(np.array([[10.0, 4.0], [6.0, 2.0]]), np.array([[True, True], [False, False]])),
    larger=coefficients_and_mask,
    edges={
        msg("Nothing is kept"): (np.ones((2, 2)), np.zeros((2, 2), dtype=bool)),
        msg("A picture that is not square"): coefficients_and_mask(np.random.default_rng(0), 3, 5),
    },
    mistakes=(
        Mistake("all_kept", msg("Drop the coefficients that are not kept first."), lambda F, kept: inverse_dct2(F)),
        Mistake(
            "forward",
            msg(r"This is the forward transform, $C \hat F C^\top$. Transpose the other matrix."),
            lambda F, kept: dct2(F * kept),
        ),
        Mistake(
            "opposite",
            msg("You have dropped the coefficients that should be kept."),
            lambda F, kept: rebuild(F, ~kept),
        ),
    ),
    make_scene=rebuilt_close_up,
)

EXERCISES = (WAVES, TRANSFORM, REBUILD)
