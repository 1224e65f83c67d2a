"""The table and the working of PLS-DA on the page on spectra."""

import numpy as np

from prcore.notation import plain, term, tex
from prcore.studies.spectra.collection import Spectra
from prcore.studies.spectra.pls import Trained, Validated
from prcore.text.messages import msg, msg_as
from ui.experiment import Experiment
from ui.parts.formulas import first_terms, long_inner_product

_TERMS = 2  # of a sum that are written out


def folds_table(lab: Experiment, result: Validated) -> None:
    columns = {
        msg("Fold"): np.arange(1, len(result.sizes) + 1),
        msg("PLS components"): result.components,
        msg_as("a count", "Spectra"): result.sizes,
        msg("Classified correctly"): result.correct,
    }
    lab.table(columns, msg("Cross-validation of all the spectra"))
    lab.caption(
        msg(
            "Each fold is tested on a PLS-DA that never saw it, not even to choose the number of components. "
            "Replicates stay together, in these folds and in the folds within them."
        )
    )


def explain_score(lab: Experiment, trained: Trained) -> None:
    w = trained.projection.model.weights_[0]
    centred = trained.first_centred
    lab.working(
        msg(
            "Write each spectrum's class as a row of $Y$, with 1 for its own class and 0 for the others. Centre the "
            "spectra $X$ and $Y$. PCA would take the direction $w$ whose scores $t$ vary most. Partial least squares "
            "(PLS) takes the one whose scores covary most with $Y$. It then removes that component from $X$, and "
            "repeats. Here is the first score of the first test spectrum."
        ),
        r"X^\top Y\, Y^\top X\, w = \lambda\, w, \qquad t = w^\top (x - \mu)",
        f"t_1 = {long_inner_product(w, centred)} = {tex(trained.first_scores[0])}",
    )


def explain_decision(lab: Experiment, trained: Trained) -> None:
    model = trained.projection.model
    winner = int(trained.first_indicators.argmax())
    products = []
    for t, q in zip(trained.first_scores[:_TERMS], model.class_loadings_[:_TERMS, winner], strict=True):
        products.append(rf"{term(t, 3)} \times {term(q, 3)}")
    total = f"{tex(model.shares_[winner], 3)} + {first_terms(products, model.n_components_)}"
    lab.working(
        msg(
            r"Least squares gives each component the coefficients $q$, which predict the row $y$ from the scores. "
            r"The largest entry of $\hat y$ names the class. For the first test spectrum, that is “{name}”.",
            name=plain(trained.projection.classes[winner]),
        ),
        r"q_j = \frac{Y^\top t_j}{t_j^\top t_j}, \qquad \hat y = \bar y + \sum_{j=1}^{k} t_j\, q_j",
        rf"\hat y_{{{winner + 1}}} = {total} = {tex(trained.first_indicators[winner], 3)}",
    )


def explain_vip(lab: Experiment, data: Spectra, trained: Trained) -> None:
    model = trained.projection.model
    shares = model.explained_ratio_ / model.explained_ratio_.sum()
    weights = model.weights_[:, model.vip_.argmax()]
    products = []
    for share, weight in zip(shares[:_TERMS], weights[:_TERMS], strict=True):
        products.append(rf"{tex(share, 3)} \times {term(weight, 3)}^2")
    total = first_terms(products, model.n_components_)
    lab.working(
        msg(
            "The variable importance in projection (VIP) of a wavelength $i$ adds up its squared weights. Each "
            "component counts by its share $s_j$ of what the model explains of $Y$. Over all $d$ wavelengths the mean "
            "square of the VIP is 1, so a VIP above 1 is above the average. Here is the largest, at {wavelength}.",
            wavelength=data.readings.position(trained.best_wavelength),
        ),
        r"\mathrm{VIP}_i = \sqrt{d \sum_{j=1}^{k} s_j\, w_{ji}^2}",
        rf"\sqrt{{{len(data.wavelengths)} \times ({total})}} = {tex(trained.best_vip, 3)}",
    )
