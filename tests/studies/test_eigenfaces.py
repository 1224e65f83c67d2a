from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier

from prcore import InputError
from prcore.classify.eigenfaces import KNOWN, Thresholds
from prcore.studies.eigenfaces import face_space as study
from prcore.studies.eigenfaces.face_set import stored_faces
from prcore.studies.eigenfaces.probe import found_face, framed_by_hand
from prcore.studies.eigenfaces.strangers import CALLERS, measure_visitors, screen
from prcore.studies.eigenfaces.thresholds import SETTERS, each_as_a_stranger
from prcore.studies.eigenfaces.two_people import two_people
from prcore.studies.faces import PERSON, SHOT, TEST, TRAIN, face_pictures
from prcore.studies.photo import BUNDLED, Photo, bundled_photo, read_photo
from tests.pictures import ASTRONAUT, GRACE_HOPPER, grey_gradient

IMAGES = Path(__file__).parents[1] / "inputs" / "images"


@pytest.fixture(scope="module")
def space():
    return study.learn_faces()


@pytest.fixture(scope="module")
def evened_space():
    return study.learn_evened_faces()


def answer(space, probe):
    """At the page's defaults."""
    return study.match(space, study.project(space, probe), 40, space.thresholds).answer


@pytest.mark.parametrize(("k", "correct"), [(1, 23), (2, 64), (3, 110), (10, 168), (40, 177), (199, 180)])
def test_test_shots_recognised(space, k, correct):
    result = study.recognise(space, k, space.thresholds)
    assert result.correct == space.correct[k - 1] == correct
    assert len(result.mistakes) == 200 - correct
    assert space.correct[result.enough - 1] >= correct > space.correct[: result.enough - 1].max(initial=0)


@pytest.mark.parametrize(("k", "named"), [(40, 140), (199, None)])
def test_asking_about_each_shot_in_turn_agrees_with_the_accuracy_tab(space, k, named):
    result = study.recognise(space, k, space.thresholds)
    faces = [study.project(space, study.stored_shot(space, PERSON[row], SHOT[row])) for row in TEST]
    answers = [study.match(space, face, k, space.thresholds) for face in faces]
    assert [answer.rows[0] for answer in answers] == result.matched.tolist()
    given = np.array([answer.people[0] if answer.verdict == KNOWN else 0 for answer in answers])
    assert np.sum(given == PERSON[TEST]) == result.named == (named or result.named_by_k[-1])
    assert np.sum(given == 0) == result.rejected == 200 - result.named - result.misnamed
    assert answers[0].from_face_space == pytest.approx(study.rebuild(space, faces[0], k).distance, abs=0.2)


def test_only_a_training_shot_is_rebuilt_exactly(space):
    seen, unseen = (study.project(space, study.stored_shot(space, 7, shot)) for shot in (5, 6))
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
def test_a_photo_is_recognised_however_it_was_saved(evened_space, name):
    assert answer(evened_space, found_face(read_photo(IMAGES / name))) == "Person 1"


@pytest.mark.parametrize("name", BUNDLED)
def test_other_photographs_are_not_faces(evened_space, name):
    assert answer(evened_space, found_face(bundled_photo(name))) == "Not a face"


@pytest.mark.parametrize("path", [ASTRONAUT, GRACE_HOPPER], ids=lambda path: path.stem)
def test_a_portrait_is_a_strangers_face(evened_space, path):
    assert answer(evened_space, found_face(read_photo(path))) == "Stranger"


@pytest.mark.parametrize("frame", [found_face, framed_by_hand])
def test_a_grey_gradient_is_not_a_face(evened_space, frame):
    for pixels in (grey_gradient(), grey_gradient().T):
        assert answer(evened_space, frame(Photo(*pixels.shape, pixels))) == "Not a face"


def test_a_dim_face_in_a_corner_is_found_or_can_be_framed_by_hand(evened_space):
    dim = face_pictures()[60] // 4
    wide = Photo(224, 400, np.pad(dim, ((112, 0), (308, 0))))
    assert answer(evened_space, found_face(wide)) == "Person 7"
    np.testing.assert_array_equal(framed_by_hand(wide, zoom=2, across=1, down=1).framed, dim)
    with pytest.raises(InputError, match="blank"):
        found_face(Photo(40, 40, np.zeros((40, 40), np.uint8)))


def test_the_thresholds_owe_nothing_to_the_test_shots_and_let_in_one_stranger_in_twenty(space):
    faces = stored_faces()
    blanked = replace(faces, pictures=faces.pictures * faces.trains[:, None, None])
    assert study.learn_faces(blanked).thresholds == space.thresholds
    X = stored_faces().samples(TRAIN)
    away = PERSON[TRAIN] % 10 == 3
    model = PCA(40, svd_solver="full").fit(X[~away])
    scores = model.transform(X[away])
    from_face_space, to_nearest = each_as_a_stranger(space.known, PERSON[TRAIN])
    np.testing.assert_allclose(from_face_space[away], np.linalg.norm(X[away] - model.inverse_transform(scores), axis=1))
    np.testing.assert_allclose(to_nearest[away], cdist(scores, model.transform(X[~away])).min(axis=1))
    assert np.mean(to_nearest <= space.thresholds.match) == pytest.approx(0.05, abs=0.02)
    assert not set(PERSON[SETTERS]) & set(PERSON[CALLERS])


def test_two_people_agree_with_scikit_learn():
    result = two_people(3, 4)
    X, y = stored_faces().samples(result.rows), PERSON[result.rows]
    scores = PCA(3, svd_solver="full").fit(X[:4]).transform(X)
    expected = [16 * KNeighborsClassifier(1).fit(scores[:4, :k], y[:4]).score(scores[4:, :k], y[4:]) for k in (1, 2, 3)]
    assert result.correct.tolist() == expected
    np.testing.assert_allclose(result.mix @ result.gram @ result.mix.T, np.diag(result.eigenvalues), atol=1e-3)


def test_thresholds_trade_strangers_let_in_against_people_locked_out():
    visitors = measure_visitors()
    shut, usual, wide_open = (
        screen(visitors, 40, t).counts for t in (Thresholds(0, 0), visitors.thresholds, Thresholds(1e5, 1e5))
    )
    assert shut[:, 2].tolist() == wide_open[:, 0].tolist() == [150, 50, 40]
    assert usual[:, 0].tolist() == [112, 12, 0] and usual[2, 2] > 20
