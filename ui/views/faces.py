"""What the pages on faces share."""

from collections.abc import Mapping

import numpy as np

from prcore.charts import Axis
from prcore.display.blocks import Chart
from prcore.studies import eigenfaces
from prcore.studies.faces import PEOPLE, PERSON, SHOT, SHOTS, TEST
from prcore.validation import Array
from ui import charts
from ui.experiment import Experiment


def face_space(lab: Experiment) -> eigenfaces.FaceSpace:
    return lab.run_slow("Learning the eigenfaces", eigenfaces.learn_faces)


def ask_shot(lab: Experiment) -> tuple[int, int]:
    with lab.side_by_side():
        person = lab.slider("person", "Person", 1, PEOPLE, 7)
        return person, lab.slider("shot", "Shot", 1, SHOTS, 6, help="Shots 1 to 5 train, and shots 6 to 10 test.")


def shot_name(row: int) -> str:
    return f"Person {PERSON[row]}\nshot {SHOT[row]}"


def count_axis(title: str) -> Axis:
    return Axis(f"{title} (log scale)", (0.95, 210), log=True, ticks=(1, 2, 5, 10, 20, 50, 100, 200), format="d")


def accuracy_chart(correct: Mapping[str, Array], k: int, title: str, height: int) -> Chart:
    """The share of test shots recognised by 1, 2, ... features of each kind, with a ring at k."""
    shares = {name: counts / len(TEST) for name, counts in correct.items()}
    return charts.plot(
        charts.lines(np.arange(1, eigenfaces.MOST + 1), shares),
        charts.rings(k, [share[k - 1] for share in shares.values()]),
        x=count_axis(title),
        y=Axis("Recognised", (0, 1), format="%"),
        alt=f"The share of test shots recognised against the number of features, ringed at {k}.",
        height=height,
        legend=len(shares) > 1,
    )
