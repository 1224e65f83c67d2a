"""The discrete cosine transform: compression, energy compaction and features."""

import math

import numpy as np

from prcore.charts import Axis
from prcore.datasets import CATALOGUE
from prcore.display.blocks import Chart
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features import dct
from prcore.features.karhunen_loeve import KarhunenLoeve
from prcore.notation import count, number, percent, term, tex
from prcore.studies import dct as study
from prcore.studies.dct import CELLS, SIDE, Threshold, Zigzag
from prcore.studies.eigenfaces import MOST
from prcore.studies.faces import PIXELS, TEST
from prcore.studies.photo import BUNDLED, bundled_photo, signed_levels
from prcore.validation import Array
from ui import charts
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.pictures.photo_input import uploaded_photo
from ui.views.faces import accuracy_chart, ask_shot, face_space
from ui.views.mosaic import locator, mosaic, on_a_square

COUNTS = np.arange(1, CELLS + 1)
TOP = 60  # decibels: charts stop here, since an exact copy has no finite PSNR
WAVES = "Coefficient (u, v) is the amount of the pattern with u half-waves down and v across."
COUNT_AXIS = Axis(
    "Numbers kept in a block (log scale)", (0.95, 68), log=True, ticks=(1, 2, 4, 8, 16, 32, 64), format="d"
)
PSNR_AXIS = Axis(f"PSNR (dB, up to {TOP})")


def ask_picture(lab: Experiment) -> study.Blocks:
    if (photo := uploaded_photo(lab, "Use a picture of your own")) is None:
        name = lab.choice("picture", "Picture", {name: CATALOGUE[name].title for name in BUNDLED})
        photo = lab.run(bundled_photo, name=name)
    return lab.run(study.transform_photo, photo=photo)


def ask_count(lab: Experiment) -> int:
    return lab.slider("count", "Coefficients kept, of 64", 1, CELLS, Zigzag.count)


def ask_rule(lab: Experiment) -> Zigzag | Threshold:
    rules = {"zigzag": "Zigzag", "threshold": "Threshold"}
    explained = "A coefficient is the amount of one wave. Zigzag keeps the slowest waves, and a threshold the largest."
    if lab.choice("rule", "Keep coefficients by", rules, help=explained) == "zigzag":
        return Zigzag(ask_count(lab))
    return Threshold(lab.scale("least", "Smallest size kept", study.THRESHOLDS, Threshold.least))


def ask_place(lab: Experiment) -> tuple[float, float]:
    with lab.side_by_side():
        across, down = lab.slider("across", "Across (%)", 0, 100, 47), lab.slider("down", "Down (%)", 0, 100, 27)
    return across / 100, down / 100


def height_of(errors: Array | float) -> Array:
    return np.minimum(dct.psnr(errors), TOP)


def quality(error: float) -> str:
    return f"a PSNR of {dct.psnr(error):.2f} dB" if error else "an exact copy"


def psnr_working(lab: Experiment, errors: dict[str, float]) -> None:
    lab.working(
        "The peak signal-to-noise ratio (PSNR) sets white, 255, against the mean squared error (MSE) of the pixels, "
        "before they are rounded. Each 6 decibels (dB) more halves the typical error.",
        r"\text{PSNR} = 10 \log_{10} \frac{255^2}{\text{MSE}}",
        *(
            rf"\text{{{name}: }} 10 \log_{{10}} \frac{{255^2}}{{{tex(error)}}} = {tex(dct.psnr(error))}\ \text{{dB}}"
            for name, error in errors.items()
        ),
    )


def compress(lab: Experiment) -> None:
    rule = ask_rule(lab)
    with lab.more("Move the close-up"):
        across, down = ask_place(lab)
    blocks = ask_picture(lab)
    result = lab.run(study.compress, blocks=blocks, rule=rule, across=across, down=down)
    captions = ("The whole picture, rebuilt", "Close up: the original", "Close up: rebuilt")
    lab.pictures("", (on_a_square(result.overview), *result.close_ups), captions, width=236)
    lab.figures(
        {
            "Kept in a block": f"{number(result.count, 3)} of 64",
            "Share kept": percent(result.count / CELLS),
            "Peak signal-to-noise ratio (PSNR)": f"{result.psnr:.2f} dB" if result.error else "Exact",
        }
    )
    lab.finding(
        f"Keeping {percent(result.count / CELLS)} of the coefficients gives {quality(result.error)}"
        + (
            f": a pixel is typically out by {number(math.sqrt(result.error), 2)} of 255 grey levels."
            if result.error
            else "."
        ),
        to_try="keep 1 coefficient to see the blocks. Then see how sharp a threshold of 30 is.",
    )
    lab.chart(
        charts.plot(
            charts.line(COUNTS, height_of(blocks.zigzag_errors), "Zigzag"),
            charts.line(blocks.threshold_counts, height_of(blocks.threshold_errors), "Threshold"),
            charts.rings(result.count, height_of(result.error)),
            x=COUNT_AXIS,
            y=PSNR_AXIS,
            title="The two rules",
            alt="PSNR against the number of coefficients kept, by zigzag and by threshold.",
            height=320,
        ),
        coefficient_grid(result.usage, "Share of blocks that keep each coefficient", ".0%", 320),
    )
    lab.caption(
        f"{WAVES} The zigzag keeps the slowest, from the top left. A threshold keeps the largest, and must also "
        "record which those are, so it saves less than the count suggests."
    )
    lab.working(
        "Each block $f$ of 8 by 8 pixels becomes 64 coefficients $F$, by the matrix $C$ of cosine waves. The dropped "
        r"ones are set to 0, which leaves $\hat F$, and the block is rebuilt as $\hat f$.",
        r"F = C f C^\top, \qquad \hat f = C^\top \hat F C",
    )
    psnr_working(lab, {"This picture": result.error})
    lab.code(dct.cosines, dct.dct2, dct.inverse_dct2, dct.zigzag, type(rule), dct.psnr, data=result.frame)


def coefficient_grid(values: Array, title: str, format: str, height: int) -> Chart:
    alt = f"{title}: a grid of 8 by 8, with the slowest waves at the top left."
    return charts.heatmap(values, range(SIDE), range(SIDE), alt, "u (down)", "v (across)", format, title, height)


def block(lab: Experiment) -> None:
    (across, down), rule = ask_place(lab), ask_rule(lab)
    blocks = ask_picture(lab)
    result = lab.run(study.one_block, blocks=blocks, rule=rule, across=across, down=down)
    lab.pictures(
        "",
        (locator(blocks.pixels, result.square), result.pixels, 255 * result.kept, result.rebuilt),
        ("Where it is", "The block", "Kept, in white", f"Rebuilt from {result.count}"),
        width=128,
    )
    alt = "The grey levels of the block's 64 pixels, from 0 for black to 255 for white."
    lab.chart(
        charts.heatmap(result.pixels, range(SIDE), range(SIDE), alt, "Row i", "Column j", "d", "Pixels f", 250),
        coefficient_grid(result.coefficients, "Coefficients F", ".0f", 250),
    )
    lab.finding(
        f"Rebuilding this block from {count(result.count, 'coefficient')} gives {quality(result.error)}.",
        to_try="move from a smooth part to a sharp edge, and watch the coefficients spread.",
    )
    lab.caption(WAVES)
    total, sums, waves = result.pixels.sum(), result.pixels.sum(axis=0), dct.cosines(SIDE)[1]
    lab.working(
        "A coefficient multiplies each pixel $f(i, j)$ by two cosine waves, and adds up. The factor $a$ is "
        r"$\sqrt{1/8}$ for wave 0 and $1/2$ for the others. So $F(0, 0)$ is an eighth of the pixels' sum, and "
        "$F(0, 1)$ weighs the sums of the columns, left against right.",
        r"F(u, v) = a(u)\,a(v) \sum_{i=0}^{7} \sum_{j=0}^{7} f(i, j) "
        r"\cos\frac{(2i+1)u\pi}{16} \cos\frac{(2j+1)v\pi}{16}",
        rf"F(0, 0) = \frac{{{tex(total)}}}{{8}} = {tex(result.coefficients[0, 0])}",
        rf"F(0, 1) = \frac{{{tex(waves[0], 3)} \times {tex(sums[0])} + {tex(waves[1], 3)} \times {tex(sums[1])} "
        rf"+ \dots + {term(waves[-1], 3)} \times {tex(sums[-1])}}}{{\sqrt{{8}}}} = {tex(result.coefficients[0, 1])}",
    )
    psnr_working(lab, {"This block": result.error})
    lab.code(dct.cosines, dct.dct2, dct.inverse_dct2, type(rule), data=result.frame)


def basis(lab: Experiment) -> None:
    u, v = (
        lab.slider("u", "Half-waves down, u", 0, SIDE - 1, 1),
        lab.slider("v", "Half-waves across, v", 0, SIDE - 1, 2),
    )
    result = lab.run(study.wave, u=u, v=v)
    pictures = (mosaic(result.basis, (u, v)), signed_levels(result.basis)[u, v])
    lab.pictures("", pictures, ("All 64 basis pictures", f"u = {u}, v = {v}"), width=320)
    lab.finding(
        f"Every block is a weighted sum of these 64 pictures. This one has {count(u, 'change')} of sign going down "
        f"and {v} going across, and is number {result.place} in the zigzag.",
        to_try="set both to 0 for plain brightness, then both to 7 for the finest detail.",
    )
    lab.chart(
        charts.plot(
            charts.lines(np.arange(SIDE), {"Down": result.down, "Across": result.across}, dots=True),
            x=Axis("Pixel", (-0.2, 7.2), format="d"),
            y=Axis("Value", (-0.55, 0.55)),
            title="Its two waves",
            alt="The two cosine waves whose product is the chosen basis picture.",
            height=300,
        ),
        coefficient_grid(study.PLACES, "The zigzag order", "d", 300),
    )
    lab.working(
        r"The basis picture $B$ at row $i$ and column $j$ is the product of two waves. The factor $a$ is $\sqrt{1/8}$ "
        "for wave 0 and $1/2$ for the others, which gives every picture a length of 1.",
        r"B_{uv}(i, j) = a(u) \cos\frac{(2i+1)u\pi}{16} \times a(v) \cos\frac{(2j+1)v\pi}{16}",
        rf"B_{{{u}{v}}}(0, 0) = {tex(result.down[0])} \times {tex(result.across[0])} = {tex(result.basis[u, v, 0, 0])}",
    )
    lab.code(dct.cosines, dct.basis_pictures, dct.zigzag, data=result.frame)


def compaction(lab: Experiment) -> None:
    k = ask_count(lab)
    result = lab.run(study.compare_transforms, blocks=ask_picture(lab))
    errors = {"DCT": result.dct, "K-L transform": result.karhunen_loeve, "Plain pixels": result.pixels}
    at_k = {name: float(values[k - 1]) for name, values in errors.items()}
    lab.chart(
        charts.plot(
            charts.lines(COUNTS, {name: height_of(values) for name, values in errors.items()}),
            charts.rings(k, height_of(np.array(list(at_k.values())))),
            x=COUNT_AXIS,
            y=PSNR_AXIS,
            alt="PSNR against the numbers kept in a block, for the DCT, the K-L transform and plain pixels.",
        )
    )
    lab.finding(
        f"With {count(k, 'number')} a block, the DCT gives {quality(at_k['DCT'])}. The K-L transform, the best "
        f"possible basis for this picture, gives {quality(at_k['K-L transform'])}.",
        to_try="change the picture. The K-L basis changes with it, and would have to be sent along too.",
    )
    lab.pictures(
        "The 64 basis pictures in order. The frame marks the last one kept.",
        (mosaic(basis.reshape((SIDE,) * 4), divmod(k - 1, SIDE)) for basis in result.bases),
        ("DCT: the same for every picture", "K-L: learned from this picture"),
        width=320,
    )
    lab.working(
        "A coefficient's energy $E$ is its mean square over all the blocks. Both transforms only turn the axes, so the "
        "mean squared error (MSE) is the energy dropped, per pixel. "
        "The Karhunen-Loève (K-L) transform takes away the mean block, then "
        "uses the eigenvectors of the blocks' covariance matrix, which pack the most energy into the first $k$. "
        "“Plain pixels” keeps the $k$ pixels that vary most, and replaces each of the others by its mean.",
        r"\text{MSE} = \frac{1}{64} \sum_{j > k} E_j",
        r", \qquad ".join(rf"\text{{{name}: }} \frac{{{tex(CELLS * e)}}}{{64}} = {tex(e)}" for name, e in at_k.items()),
    )
    psnr_working(lab, at_k)
    lab.code(dct.block_dct, KarhunenLoeve, study.errors_by_count, data=result.frame)


def faces(lab: Experiment) -> None:
    k, (person, shot) = lab.slider("k", "Coefficients used, k", 1, MOST, 36), ask_shot(lab)
    space, result = face_space(lab), lab.run_slow("Transforming the faces", study.recognise_faces)
    face = lab.run(study.slow_face, person=person, shot=shot, k=k)
    lab.pictures("", (face.original, face.rebuilt), (f"{PIXELS:,} pixels", count(k, "coefficient")), width=110)
    lab.chart(accuracy_chart({"DCT": result.correct, "Eigenfaces": space.correct}, k, "Features used, k", 250))
    lab.finding(
        f"With {count(k, 'feature')}, the DCT recognises {result.correct[k - 1]} of {len(TEST)} test shots and "
        f"eigenfaces recognise {space.correct[k - 1]}. The DCT's features took no training.",
        to_try="find the fewest coefficients at which you could name the face. Does the classifier need more?",
    )
    lab.caption(f"Shots 1 to 5 of 40 people train, and shots 6 to 10 test. {credit('faces')}")
    first = r";\ ".join(map(tex, face.coefficients[:5])) + (r";\ \dots" if k > 5 else "")
    lab.working(
        "The whole face is one block, with coefficients $F$. Its features $y$ are the first $k$ in the zigzag, and it "
        "takes the name of the training shot with the nearest features.",
        r"y = (F(0,0);\ F(0,1);\ F(1,0);\ F(2,0);\ F(1,1);\ \dots)",
        f"y = ({first})",
    )
    lab.code(dct.dct_features, dct.zigzag, nearest_by_feature_count, data=result.frame)


topic(
    "dct",
    "Neighbouring pixels are nearly alike. The discrete cosine transform (DCT) rewrites each block of 8 by 8 as a sum "
    "of waves, and most of the fast ones can be dropped, as JPEG does. How few are enough?",
    f"Pictures are made grey, at most 512 pixels long, and trimmed to whole blocks. {credit(*BUNDLED)}",
    {
        "compress": ("Compress", compress),
        "block": ("One block", block),
        "basis": ("Basis pictures", basis),
        "compaction": ("Against K-L", compaction),
        "faces": ("Faces", faces),
    },
)
