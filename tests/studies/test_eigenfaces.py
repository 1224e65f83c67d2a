from pathlib import Path

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier

from prcore import InputError
from prcore.classify.eigenfaces import KNOWN, Thresholds
from prcore.studies.eigenfaces import face_space as study
from prcore.studies.eigenfaces.strangers import measure_visitors, screen
from prcore.studies.eigenfaces.two_people import two_people
from prcore.studies.faces import PERSON, SHOT, TEST, face_pictures, face_rows
from prcore.studies.photo import BUNDLED, Photo, bundled_photo, read_photo

IMAGES = Path(__file__).parents[1] / "inputs" / "images"


@pytest.fixture(scope="module")
def space():
    return study.learn_faces()


def identify(space, probe):
    """The nearest person, and the verdict, at the page's defaults."""
    face = study.project(space, probe)
    matches = study.match(space, face, 40, Thresholds())
    return matches.people[0], matches.verdict


@pytest.mark.parametrize(("k", "correct"), [(1, 23), (2, 64), (3, 110), (10, 168), (40, 177), (199, 180)])
def test_test_shots_recognised(space, k, correct):
    result = study.recognise(space, k, Thresholds())
    assert result.correct == space.correct[k - 1] == correct
    assert len(result.mistakes) == 200 - correct
    assert space.correct[result.enough - 1] >= correct > space.correct[: result.enough - 1].max(initial=0)


@pytest.mark.parametrize(("k", "named"), [(40, 140), (199, None)])
def test_asking_about_each_shot_in_turn_agrees_with_the_accuracy_tab(space, k, named):
    result = study.recognise(space, k, Thresholds())
    faces = [study.project(space, study.stored_shot(PERSON[row], SHOT[row])) for row in TEST]
    answers = [study.match(space, face, k, Thresholds()) for face in faces]
    assert [answer.rows[0] for answer in answers] == result.matched.tolist()
    given = np.array([answer.people[0] if answer.verdict == KNOWN else 0 for answer in answers])
    assert np.sum(given == PERSON[TEST]) == result.named == (named or result.named_by_k[-1])
    assert np.sum(given == 0) == result.rejected == 200 - result.named - result.misnamed
    assert answers[0].from_face_space == pytest.approx(study.rebuild(space, faces[0], k).distance, abs=0.2)


def test_only_a_training_shot_is_rebuilt_exactly(space):
    seen, unseen = (study.project(space, study.stored_shot(7, shot)) for shot in (5, 6))
    np.testing.assert_array_equal(study.rebuild(space, seen, 199).picture, seen.pixels)
    assert study.rebuild(space, unseen, 199).error > 10
    assert study.rebuild(space, unseen, 40).error == pytest.approx(unseen.errors[40], rel=1e-3)


@pytest.mark.parametrize(
    "name",
    [
        "clean.png",
        "exif_rotated.jpg",
        "sixteen_bit.png",
        "cmyk.jpg",
        "ink_on_transparent.png",
        "palette.gif",
        "phone.heic",
        "four_times_larger.jpg",
    ],
)
def test_a_photo_is_recognised_however_it_was_saved(space, name):
    assert identify(space, study.framed_photo(read_photo(IMAGES / name))) == (1, 0)


@pytest.mark.parametrize("name", BUNDLED)
def test_other_photographs_are_not_faces(space, name):
    assert identify(space, study.framed_photo(bundled_photo(name)))[1] == 2


def test_framing_finds_a_face_in_a_corner_and_relighting_saves_a_dim_one(space):
    face = face_pictures()[60]
    wide = Photo(224, 400, np.pad(face, ((112, 0), (308, 0))))
    np.testing.assert_array_equal(study.framed_photo(wide, zoom=2, across=1, down=1).pixels, face)
    with pytest.raises(InputError, match="blank"):
        study.framed_photo(wide, zoom=2, across=0, down=0)
    dim = Photo(112, 92, face // 4)
    assert identify(space, study.framed_photo(dim))[1] != 0
    assert identify(space, study.framed_photo(dim, relight=True)) == (7, 0)


def test_two_people_agree_with_scikit_learn():
    result = two_people(3, 4)
    X, y = face_rows(result.rows), PERSON[result.rows]
    scores = PCA(3, svd_solver="full").fit(X[:4]).transform(X)
    expected = [16 * KNeighborsClassifier(1).fit(scores[:4, :k], y[:4]).score(scores[4:, :k], y[4:]) for k in (1, 2, 3)]
    assert result.correct.tolist() == expected
    np.testing.assert_allclose(result.mix @ result.gram @ result.mix.T, np.diag(result.eigenvalues), atol=1e-3)


def test_thresholds_trade_strangers_let_in_against_people_locked_out():
    visitors = measure_visitors()
    shut, usual, wide_open = (
        screen(visitors, 40, t).counts for t in (Thresholds(0, 0), Thresholds(), Thresholds(1e5, 1e5))
    )
    assert shut[:, 2].tolist() == wide_open[:, 0].tolist() == [150, 50, 40]
    assert usual[0, 0] > 100 and usual[1, 0] < 10 and usual[2, 0] == 0 and usual[2, 2] > 20
