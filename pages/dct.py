"""The discrete cosine transform: compression, energy compaction and features."""

from prcore.datasets import CATALOGUE
from prcore.evaluate.feature_count import nearest_by_feature_count
from prcore.features import dct
from prcore.features.karhunen_loeve import deviations, karhunen_loeve
from prcore.figures import dct as figures
from prcore.notation import number, percent
from prcore.studies import dct as study
from prcore.studies.dct import CELLS, SIDE, Threshold, Zigzag
from prcore.studies.faces import MOST
from prcore.studies.photo import BUNDLED, bundled_photo
from prcore.text.messages import msg, plural, sentences
from ui import uploads
from ui.experiment import Experiment
from ui.frame import credit, topic
from ui.parts import dct as working
from ui.parts.faces import ask_shot, face_space
from ui.pictures.photo_input import uploaded_photo

WAVES = msg("Coefficient (u, v) is the amount of the pattern that has u half-waves down and v across.")
TRANSFORM = (dct.cosines, dct.dct2, dct.inverse_dct2)


def ask_picture(lab: Experiment) -> study.Blocks:
    photo = None
    if not lab.hides("picture"):  # a lesson that fixes the picture states its numbers
        photo = uploaded_photo(lab, msg("Use a picture of your own"))
    if photo is None:
        name = lab.choice("picture", msg("Picture"), {name: CATALOGUE[name].title for name in BUNDLED})
        photo = lab.run(bundled_photo, name=name)
    with uploads.trying(lab, "photo"):
        return lab.run(study.transform_photo, photo=photo)


def ask_count(lab: Experiment) -> int:
    return lab.slider("count", msg("Coefficients kept, of 64"), 1, CELLS, Zigzag.count)


def ask_rule(lab: Experiment) -> Zigzag | Threshold:
    explained = msg(
        "A coefficient is the amount of one wave. The zigzag keeps the slowest waves. A threshold keeps the largest."
    )
    if lab.choice("rule", msg("Keep coefficients by"), figures.RULE_NAMES, help=explained) == "zigzag":
        return Zigzag(ask_count(lab))
    return Threshold(lab.scale("least", msg("Smallest size kept"), study.THRESHOLDS, Threshold.least))


def ask_place(lab: Experiment) -> tuple[float, float]:
    with lab.side_by_side():
        across = lab.slider("across", msg("Across (%)"), 0, 100, 47)
        down = lab.slider("down", msg("Down (%)"), 0, 100, 27)
    return across / 100, down / 100


def compress(lab: Experiment) -> None:
    rule = ask_rule(lab)
    with lab.more(msg("Move the close-up")):
        across, down = ask_place(lab)
    blocks = ask_picture(lab)
    result = lab.run(study.compress, blocks=blocks, rule=rule, across=across, down=down)
    lab.draw(figures.rebuilt_picture, result=result)
    share = percent(result.share)
    decibels = msg("{psnr:.2f} dB", psnr=result.psnr) if result.error else msg("Exact")
    lab.figures(
        {
            msg("Kept in a block"): msg("{n} of 64", n=number(result.count, 3)),
            msg("Share kept"): share,
            msg("Peak signal-to-noise ratio (PSNR)"): decibels,
        }
    )
    if result.error:
        happened = msg(
            "Keeping {share} of the coefficients gives a PSNR of {psnr:.2f} dB. "
            "The typical error of a pixel is {error} grey levels.",
            share=share,
            psnr=result.psnr,
            error=number(result.typical_error, 2),
        )
    else:
        happened = msg("Keeping {share} of the coefficients gives an exact copy.", share=share)
    if isinstance(rule, Zigzag):
        to_try = msg("keep 1 coefficient to see the blocks. Then keep coefficients by a threshold, which is sharper.")
    else:
        to_try = msg("raise the smallest size until you can see the blocks. Which parts stay sharp?")
    lab.finding(happened, to_try)
    lab.draw(figures.two_rules, blocks=blocks, result=result)
    rules = msg(
        "The zigzag keeps the slowest, from the top left. A threshold keeps the largest. It must also record which "
        "those are, so it saves less than the count suggests."
    )
    lab.caption(sentences(WAVES, rules))
    working.compression(lab, result)
    lab.code((*TRANSFORM, dct.rebuild), (dct.zigzag, type(rule)), dct.psnr, data=result.frame)


def block(lab: Experiment) -> None:
    across, down = ask_place(lab)
    rule = ask_rule(lab)
    blocks = ask_picture(lab)
    result = lab.run(study.one_block, blocks=blocks, rule=rule, across=across, down=down)
    lab.draw(figures.block_pictures, blocks=blocks, result=result)
    lab.draw(figures.block_numbers, result=result)
    if result.error:
        happened = plural(
            "Rebuilding this block from {n} coefficient gives a PSNR of {psnr:.2f} dB.",
            "Rebuilding this block from {n} coefficients gives a PSNR of {psnr:.2f} dB.",
            result.count,
            psnr=result.psnr,
        )
    else:
        happened = plural(
            "Rebuilding this block from {n} coefficient gives an exact copy.",
            "Rebuilding this block from {n} coefficients gives an exact copy.",
            result.count,
        )
    lab.finding(happened, to_try=msg("move from a smooth part to a sharp edge, and watch the coefficients spread."))
    lab.caption(WAVES)
    working.coefficients(lab, result)
    lab.code((*TRANSFORM, dct.rebuild), (dct.zigzag, type(rule)), data=result.frame)


def basis(lab: Experiment) -> None:
    u = lab.slider("u", msg("Half-waves down, u"), 0, SIDE - 1, 1)
    v = lab.slider("v", msg("Half-waves across, v"), 0, SIDE - 1, 2)
    result = lab.run(study.wave, u=u, v=v)
    lab.draw(figures.basis, result=result)
    lab.finding(
        plural(
            "Every block is a weighted sum of these {pictures} pictures. This one has {n} change of sign going down "
            "and {v} going across, and is number {place} in the zigzag.",
            "Every block is a weighted sum of these {pictures} pictures. This one has {n} changes of sign going down "
            "and {v} going across, and is number {place} in the zigzag.",
            u,
            pictures=result.pictures,
            v=v,
            place=result.place,
        ),
        to_try=msg("set both to 0 for plain brightness, then both to 7 for the finest detail."),
    )
    lab.draw(figures.two_waves, result=result)
    working.basis_picture(lab, result)
    lab.code((dct.cosines, dct.inverse_dct2, dct.basis_pictures), dct.zigzag, data=result.frame)


def qualities_in_words(result: study.Qualities) -> str:
    if result.dct_error:
        by_dct = plural(
            "With {n} number for each block, the DCT gives a PSNR of {psnr:.2f} dB.",
            "With {n} numbers for each block, the DCT gives a PSNR of {psnr:.2f} dB.",
            result.k,
            psnr=result.dct_psnr,
        )
    else:
        by_dct = plural(
            "With {n} number for each block, the DCT gives an exact copy.",
            "With {n} numbers for each block, the DCT gives an exact copy.",
            result.k,
        )
    if not result.kl_error:
        return sentences(by_dct, msg("The K-L transform, the best basis for this picture, gives an exact copy."))
    by_kl = msg("The K-L transform, the best basis for this picture, gives {psnr:.2f} dB.", psnr=result.kl_psnr)
    return sentences(by_dct, by_kl)


def compaction(lab: Experiment) -> None:
    k = ask_count(lab)
    curves = lab.run(study.compare_transforms, blocks=ask_picture(lab))
    result = lab.run(study.qualities, curves=curves, k=k)
    lab.draw(figures.three_transforms, result=curves, k=k)
    lab.finding(
        qualities_in_words(result),
        to_try=msg("use another picture. The K-L basis changes with it, so the basis would have to be stored too."),
    )
    lab.draw(figures.two_bases, result=curves, k=k)
    working.energies(lab, result)
    lab.code((deviations, karhunen_loeve, study.errors_by_count), (dct.cosines, dct.dct2), data=curves.frame)


def faces(lab: Experiment) -> None:
    k = lab.slider("k", msg("Coefficients used, k"), 1, MOST, 36)
    person, shot = ask_shot(lab)
    space = face_space(lab)
    result = lab.run_slow(msg("Transforming the faces"), study.recognise_faces)
    face = lab.run(study.slow_face, person=person, shot=shot, k=k)
    lab.draw(figures.slow_face, face=face)
    lab.draw(figures.against_eigenfaces, result=result, space=space, k=k)
    recognised = plural(
        "With {n} feature, the DCT recognises {by_dct} of {tested} test shots, and eigenfaces recognise {by_pca}.",
        "With {n} features, the DCT recognises {by_dct} of {tested} test shots, and eigenfaces recognise {by_pca}.",
        k,
        by_dct=result.correct[k - 1],
        tested=result.tested,
        by_pca=space.correct[k - 1],
    )
    lab.finding(
        sentences(recognised, msg("The DCT's features needed no training.")),
        to_try=msg("find the fewest coefficients at which you could name the face. Does the classifier need more?"),
    )
    lab.caption(sentences(msg("Shots 1 to 5 of 40 people train, and shots 6 to 10 test."), credit("faces")))
    working.features(lab, face)
    lab.code((dct.cosines, dct.zigzag, dct.slowest_coefficients), nearest_by_feature_count, data=result.frame)


topic(
    "dct",
    msg(
        "Neighbouring pixels are nearly the same. The discrete cosine transform (DCT) rewrites each block of 8 by 8 as "
        "a sum of waves, and most of the fast ones can be dropped, as JPEG does. How few are enough?"
    ),
    sentences(msg("Pictures are made grey, at most 512 pixels long, and trimmed to whole blocks."), credit(*BUNDLED)),
    {
        "compress": (msg("Compress"), compress),
        "block": (msg("One block"), block),
        "basis": (msg("Basis pictures"), basis),
        "compaction": (msg("Against K-L"), compaction),
        "faces": (msg("Faces"), faces),
    },
)
