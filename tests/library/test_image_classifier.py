import pickle

import numpy as np
import pytest
from PIL import Image

from prcore import ImageClassifier, InputError, load_dataset, read_image, read_images
from prcore.features.histograms import colour_histogram, gradient_histogram
from prcore.pictures.comparison import compare_images
from prcore.pictures.descriptions import Descriptions
from prcore.pictures.features import CLASSICAL
from prcore.pictures.methods import METHODS
from prcore.studies import classify_images as study
from tests.pictures import SAVED_WAYS, encoded, face_files, zipped


def faces(subjects, shots):
    pictures = read_images(zipped(face_files(subjects, shots)))
    return pictures.images, pictures.labels


def test_gradient_histograms_find_the_direction_and_ignore_the_lighting():
    ramp = np.tile(np.arange(32.0), (32, 1))
    assert (gradient_histogram(ramp).argmax(axis=2) == 0).all()
    tilted = np.cos(np.pi / 3) * ramp + np.sin(np.pi / 3) * ramp.T
    assert (gradient_histogram(tilted).argmax(axis=2) == 3).all()
    noise = np.random.default_rng(0).integers(0, 100, (32, 32))
    np.testing.assert_allclose(gradient_histogram(240 - 2 * noise), gradient_histogram(noise), atol=1e-3)
    assert not gradient_histogram(np.ones((16, 16))).any()


def test_colour_histograms_count_pixels():
    rgb = np.array([[[255, 0, 0], [255, 0, 0]], [[0, 0, 255], [255, 255, 255]]], dtype=np.uint8)
    shares = colour_histogram(rgb) ** 2
    assert shares[[48, 3, 63, 64 + 5, 64 + 15]] == pytest.approx([0.5, 0.25, 0.25, 0.75, 0.25])
    assert shares.sum() == pytest.approx(2)


def test_the_400_faces_as_a_zip():
    model = ImageClassifier().fit(*faces(range(1, 41), range(1, 11)))
    result = model.trials_.results[model.features_, model.method_]
    assert len(result.scores) == 5 and len(result.truth) == 400 and result.accuracy >= 0.95
    assert 0.97 < model.estimate_.score <= result.accuracy and not model.balanced_
    assert model.trials_.results["eigen", "nearest"].accuracy >= 0.95
    assert set(model.predict([read_image(path) for path in SAVED_WAYS])) == {"s1"}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("features", CLASSICAL)
def test_two_pictures_a_class_are_enough(features, method):
    images, labels = faces((2, 3), (1, 2))
    model = pickle.loads(pickle.dumps(ImageClassifier(features, method).fit(images, labels)))
    assert model.predict(images).tolist() == labels
    distances, rows = model.nearest(images, k=9)
    assert rows[:, 0].tolist() == [0, 1, 2, 3] and distances.shape == (4, 4)
    assert len(compare_images(images, labels, [features], method).rows) == 4


def test_colour_wins_where_only_colour_differs():
    rng = np.random.default_rng(0)
    tints = {"red": (60, -30, 0), "green": (-60, 30, 0)}
    pixels = {
        name: [rng.integers(70, 180, (30 + 7 * i, 40, 1)) + tint for i in range(10)] for name, tint in tints.items()
    }
    images = [Image.fromarray(picture.astype(np.uint8)) for group in pixels.values() for picture in group]
    assert ImageClassifier().fit(images, np.repeat(list(tints), 10)).features_ == "colours"


def test_a_model_of_grey_pictures_ignores_the_colour_of_new_ones():
    images, labels = faces((1, 2), (1, 2))
    model, cat = ImageClassifier("colours", "nearest").fit(images, labels), Image.fromarray(load_dataset("chelsea"))
    np.testing.assert_array_equal(model.transform([cat]), model.transform([cat.convert("L")]))


def test_a_class_of_one_picture_is_learned_but_not_tested():
    images, _ = faces((1, 2, 3), (1, 2))
    labels = np.array(list("aabbc"))
    model = ImageClassifier().fit(images[:5], labels)
    assert model.trials_.rows.tolist() == [0, 1, 2, 3] and model.predict(images[4:5]) == ["c"]


def test_a_given_pair_learns_from_one_picture_a_class_and_claims_no_score():
    images, labels = faces((1, 2), (1, 2))
    model = ImageClassifier("dct", "nearest").fit(images[::2], labels[::2])
    assert model.estimate_ is None and model.predict(images).tolist() == labels and not model.unfamiliar(images).any()


def test_too_little_to_learn_from():
    images, labels = faces((1, 2), (1, 2))
    with pytest.raises(InputError, match="Every training picture is in the class s1"):
        ImageClassifier().fit(images[:2], labels[:2])
    with pytest.raises(InputError, match="two different pictures"):
        ImageClassifier().fit([images[0]] * 2 + images[2:], labels)
    with pytest.raises(InputError, match="Pillow images"):
        ImageClassifier().fit(["a.png"] * 4, labels)
    with pytest.raises(InputError, match="limit is 200"):
        ImageClassifier().fit(images[:1] * 201, range(201))
    with pytest.raises(InputError, match="not fitted"):
        ImageClassifier().predict(images)


def described_faces():
    files = {f"train/{name}": data for name, data in face_files((1, 2, 3), (1, 2, 3)).items()}
    files |= {f"test/{name}": data for name, data in face_files((1, 2, 3), (3, 4)).items()}
    album = study.read(zipped(files))
    return album, study.describe_album(album, pretrained=False).descriptions


@pytest.mark.parametrize("features", ["auto", *CLASSICAL])
def test_features_alone_give_the_same_model_as_the_pictures(features):
    album, descriptions = described_faces()
    restored = Descriptions.from_arrays(descriptions.arrays())
    new, _ = faces((1, 2, 3, 4), (9,))
    first, second = (
        ImageClassifier(features).fit(pictures, album.labels()) for pictures in (album.pictures.images, restored)
    )
    assert first.estimate_ == second.estimate_ and len(first.in_both_) == len(second.in_both_) == 3
    np.testing.assert_equal(first.examine(new), second.examine(new))


@pytest.mark.parametrize(
    "change",
    [
        {"dct": None},
        {"dct": np.zeros((15, 3))},
        {"dct": np.full((15, 66), np.nan)},
        {"groups": np.full(15, -1)},
        {"groups": np.arange(14)},
        {"test": np.full(15, "a")},
        {"other": np.zeros(15)},
    ],
)
def test_damaged_features_are_refused(change):
    arrays = described_faces()[1].arrays() | change
    with pytest.raises(InputError, match="damaged or incomplete"):
        Descriptions.from_arrays({name: array for name, array in arrays.items() if array is not None})


def test_packed_pictures_take_little_room_and_small_ones_lose_nothing():
    cat = Image.fromarray(load_dataset("chelsea"))
    source = zipped(face_files([1], [1]) | {"faces/cats/1.png": encoded(cat)})
    loose, packed = (read_images(source, 224, packed=packed).images for packed in (False, True))
    assert np.abs(np.subtract(loose[0], packed[0], dtype=int)).mean() < 4
    np.testing.assert_array_equal(loose[1], packed[1])
    assert len(pickle.dumps(packed)) < len(pickle.dumps(loose)) / 4
