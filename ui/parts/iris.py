"""The working of each tab on the normal densities."""

from prcore.notation import plain, term, tex
from prcore.studies.iris import MonteCarlo, Terms, Trained
from prcore.text.messages import msg, sentences
from ui.experiment import Experiment
from ui.parts.formulas import in_text, named
from ui.parts.samples import vector

MOST_WRITTEN = 4  # rows and columns of a covariance
SIMPLIFIED = {
    "pooled": msg("Pooling replaces the covariances by their average."),
    "diagonal": msg("Only the diagonal of each covariance is kept."),
}


def densities(lab: Experiment, trained: Trained) -> None:
    lines = []
    for name, mean, covariance in zip(trained.classes, trained.means, trained.covariances, strict=True):
        corner = covariance[:MOST_WRITTEN, :MOST_WRITTEN]
        lines.append(named(name, rf"\mu = {vector(mean)}, \qquad \Sigma = {tex(corner, 3)}"))
    cut_short = msg("Only the first {n} rows and columns of each covariance are shown.", n=MOST_WRITTEN)
    lab.working(
        sentences(
            msg(
                r"A sample is a vector $x$ of $d$ measurements. Each class $\omega_i$ gets a mean $\mu_i$ and a "
                r"covariance $\Sigma_i$ from its $n$ training samples."
            ),
            SIMPLIFIED.get(trained.model.covariance),
            cut_short if len(trained.features) > MOST_WRITTEN else None,
        ),
        r"\mu_i = \frac{1}{n}\sum_{x \in \omega_i} x, \qquad "
        r"\Sigma_i = \frac{1}{n - 1}\sum_{x \in \omega_i}(x - \mu_i)(x - \mu_i)^\top",
        *lines,
    )
    lab.working(
        msg(
            r"The maximum a posteriori (MAP) rule picks the class whose normal density $N$ times its prior "
            r"$P(\omega_i)$ is largest. The priors are your weights, divided by their sum."
        ),
        msg(r"\hat\omega = \text{the } \omega_i \text{ with the largest } N(x;\ \mu_i, \Sigma_i)\,P(\omega_i)"),
        rf"P(\omega) = {tex(trained.priors, 3)}",
    )


def expected_error(lab: Experiment, trained: Trained) -> None:
    terms = []
    for i, (prior, row) in enumerate(zip(trained.priors, trained.confusion, strict=True)):
        terms.append(rf"{tex(prior, 3)} \times \frac{{{row.sum() - row[i]}}}{{{row.sum()}}}")
    lab.working(
        msg(
            r"The confusion matrix has a row for each true class $\omega_i$, and a column for each decision. The "
            r"error $e_i$ is the share of a row that lies off the diagonal. If the classes occur in the shares of "
            r"their priors $P(\omega_i)$, the error to expect is:"
        ),
        r"P(e) = \sum_i P(\omega_i)\,e_i",
        f"P(e) = {' + '.join(terms)} = {tex(trained.expected_error, 3)}",
    )


def one_sample(lab: Experiment, trained: Trained, terms: Terms) -> None:
    distances = []
    discriminants = []
    for i, name in enumerate(trained.classes):
        squared = tex(terms.squared_distances[i])
        distances.append(named(name, rf"x - \mu = {vector(terms.deviations[i], 3)}, \qquad D^2 = {squared}"))
        total = (
            rf"-\tfrac12 \times {squared} - \tfrac12 \times {term(terms.log_determinants[i])} - "
            rf"{tex(terms.constant)} + \ln {tex(trained.priors[i])}"
        )
        discriminants.append(named(name, f"g = {total} = {tex(terms.discriminants[i])}"))
    lab.working(
        msg(
            r"The Mahalanobis distance $D_i$ says how far the sample $x$ is from the mean $\mu_i$ of a class. It "
            r"is measured in units of that class's own spread, which is its covariance $\Sigma_i$."
        ),
        r"D_i^2 = (x - \mu_i)^\top\,\Sigma_i^{-1}\,(x - \mu_i)",
        *distances,
    )
    lab.working(
        msg(
            r"The discriminant $g_i$ is the logarithm of the density times the prior $P(\omega_i)$, for $d$ features. "
            r"The determinant $|\Sigma_i|$ lowers it for a class that is spread widely. The largest $g_i$ wins."
        ),
        r"g_i(x) = -\tfrac12 D_i^2 - \tfrac12 \ln|\Sigma_i| - \tfrac{d}{2}\ln 2\pi + \ln P(\omega_i)",
        *discriminants,
    )
    top = f"e^{{{tex(terms.discriminants.max())}}}"
    bottom = " + ".join(f"e^{{{tex(g)}}}" for g in terms.discriminants)
    lab.working(
        msg("Undo the logarithm, and divide by the sum over the classes, to get the posterior probability."),
        r"P(\omega_i \mid x) = \frac{e^{g_i}}{\sum_j e^{g_j}}",
        msg(
            r"P(\text{{{name}}} \mid x) = {value}",
            name=in_text(terms.decision),
            value=rf"\frac{{{top}}}{{{bottom}}} = {tex(terms.posteriors.max(), 3)}",
        ),
    )


def standard_error(lab: Experiment, result: MonteCarlo) -> None:
    size = min(1, len(result.training_sizes) - 1)
    cell = (0, size, 0)  # the first prior and the first class
    mean = tex(result.errors[cell], 3)
    lab.working(
        msg(
            "Each of $R$ runs draws new training samples and tests on the rest, which gives a class an error $e_r$. "
            r"If these have standard deviation $s$, their mean is uncertain by the standard error $s / \sqrt R$. "
            "Here is {name}, with {n} training samples and a prior of 0.5.",
            name=plain(result.classes[0]),
            n=result.training_sizes[size],
        ),
        r"\bar e = \frac{1}{R}\sum_{r=1}^{R} e_r \ \pm\ \frac{s}{\sqrt{R}}",
        rf"\bar e = {mean} \pm \frac{{{tex(result.deviations[cell], 3)}}}{{\sqrt{{{result.runs}}}}} = "
        rf"{mean} \pm {tex(result.standard_errors[cell], 2)}",
    )
