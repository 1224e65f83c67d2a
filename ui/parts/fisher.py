"""The working of each tab on Fisher's discriminant."""

from prcore.notation import plain, term, tex
from prcore.studies.fisher import Cuts, Decisions, Fit, Projection, Views
from prcore.text.messages import msg
from ui.experiment import Experiment


def direction(lab: Experiment, fitted: Fit) -> None:
    first, second = fitted.sample.present
    lab.working(
        msg(
            r"Call the classes $\omega_1$ ({first}) and $\omega_2$ ({second}). Each has $n_i$ samples $x$, a mean "
            r"$\mu_i$, and a scatter matrix $S_i$ that says how its samples spread about that mean.",
            first=plain(first),
            second=plain(second),
        ),
        r"\mu_i = \frac{1}{n_i} \sum_{x \in \omega_i} x, \qquad "
        r"S_i = \sum_{x \in \omega_i} (x - \mu_i)(x - \mu_i)^\top",
        rf"\mu_1 = {tex(fitted.means[0])}, \qquad \mu_2 = {tex(fitted.means[1])}",
        rf"S_1 = {tex(fitted.scatters[0])}, \qquad S_2 = {tex(fitted.scatters[1])}",
    )
    lab.working(
        msg("The scatter within the classes is $S_w$, and the scatter between them is $S_b$."),
        r"S_w = S_1 + S_2, \qquad S_b = (\mu_1 - \mu_2)(\mu_1 - \mu_2)^\top",
        rf"S_w = {tex(fitted.within)}, \qquad S_b = {tex(fitted.between)}",
    )
    lab.working(
        msg(
            "The best direction $w$ starts from the difference of the means. Then $S_w^{-1}$ turns it away from "
            "directions in which the classes are spread out."
        ),
        r"w = S_w^{-1}(\mu_1 - \mu_2)",
        rf"w = {tex(fitted.within)}^{{-1}} {tex(fitted.difference[:, None])} = {tex(fitted.direction[:, None])}",
    )


def criterion(lab: Experiment, along: Projection) -> None:
    first, second = along.means
    lab.working(
        msg(
            r"Project each sample $x$ on the direction $w$, to get $y = w \cdot x$. The criterion $J$ is large when "
            r"the classes' projected means $\tilde\mu$ are far apart and their scatters "
            r"$\tilde s^2 = \sum (y - \tilde\mu)^2$ are small. The matrices $S_b$ and $S_w$ hold the scatter between "
            "and within the classes before projecting."
        ),
        r"J(w) = \frac{(\tilde\mu_1 - \tilde\mu_2)^2}{\tilde s_1^2 + \tilde s_2^2} = "
        r"\frac{w^\top S_b\,w}{w^\top S_w\,w}",
        rf"w = {tex(along.w)}, \qquad "
        rf"J(w) = \frac{{({tex(first)} - {term(second)})^2}}{{{tex(along.within)}}} = {tex(along.criterion)}",
    )


def thresholds(lab: Experiment, fitted: Fit, result: Cuts) -> None:
    n1, n2 = fitted.sizes
    first, second = result.along.means
    midpoint, weighted, corrected = (tex(cut.threshold) for cut in result.cuts)
    odds = f"{tex(result.prior)} / {tex(1 - result.prior)}"
    lab.working(
        msg(
            r"Project a sample on Fisher's direction $w$, and decide for $\omega_1$ ({name}) if $y = w \cdot x$ is "
            r"above a threshold $y_0$. The simplest lies midway between the two classes' projected means $\tilde\mu$.",
            name=plain(fitted.sample.present[0]),
        ),
        r"y_0 = \frac{\tilde\mu_1 + \tilde\mu_2}{2}",
        rf"y_0 = \frac{{{tex(first)} + {term(second)}}}{{2}} = {midpoint}",
    )
    lab.working(
        msg(
            "Weighting by the class sizes $n_i$ gives the mean of all projections. If one class is larger, the "
            "threshold moves towards it, which makes its region smaller."
        ),
        r"y_0 = \frac{n_1 \tilde\mu_1 + n_2 \tilde\mu_2}{n_1 + n_2}",
        rf"y_0 = \frac{{{n1} \times {term(first)} + {n2} \times {term(second)}}}{{{n1 + n2}}} = {weighted}",
    )
    lab.working(
        msg(
            "The last threshold is Bayes' rule for normal classes that share a covariance. It needs "
            r"$w = S_w^{-1}(\mu_1 - \mu_2)$ exactly, not rescaled. Note the minus sign: a larger prior $P(\omega_1)$ "
            "must lower the threshold."
        ),
        r"y_0 = \frac{\tilde\mu_1 + \tilde\mu_2}{2} - \frac{\ln\,(P(\omega_1) / P(\omega_2))}{n_1 + n_2 - 2}",
        rf"y_0 = {midpoint} - \frac{{\ln\,({odds})}}{{{fitted.freedom}}} = {corrected}",
    )


def decision(lab: Experiment, fitted: Fit, cuts: Cuts, result: Decisions) -> None:
    w1, w2 = fitted.direction
    x1, x2 = result.X[0]
    lab.working(
        msg(
            "Project the point $x$ on Fisher's direction $w$, and decide for class {name} above the threshold $y_0$.",
            name=plain(fitted.sample.present[0]),
        ),
        r"y = w_1 x_1 + w_2 x_2 > y_0",
        rf"y = {tex(w1)} \times {term(x1)} + {term(w2)} \times {term(x2)} = {tex(result.values[0])}",
        f"y_0 = {tex(cuts.chosen.threshold)}",
    )


def axes(lab: Experiment, result: Views) -> None:
    lab.working(
        msg(
            "With $c$ classes, $S_w$ is the sum of their scatter matrices. $S_b$ is the scatter of their means "
            r"$\mu_i$ about the overall mean $\mu$, weighted by their sizes $n_i$. The axes are the eigenvectors $u$, "
            r"and each eigenvalue $\lambda$ is Fisher's criterion along its axis. At most $c - 1$ are above 0, so "
            "three classes give a plane."
        ),
        r"S_b = \sum_i n_i\,(\mu_i - \mu)(\mu_i - \mu)^\top, \qquad S_b\,u = \lambda\,S_w\,u",
        rf"\lambda = {tex(result.eigenvalues)}, \qquad \lambda \,/ \sum \lambda = {tex(result.shares)}",
    )
    lab.working(
        msg(
            r"Principal component analysis (PCA) takes the eigenvectors of the covariance $\Sigma$ of all samples. It "
            "keeps the most variance, whether or not that separates the classes. So it depends on the features' units."
        ),
        r"\Sigma\,u = \lambda\,u",
        rf"\lambda \,/ \sum \lambda = {tex(result.variance_shares)}",
    )
