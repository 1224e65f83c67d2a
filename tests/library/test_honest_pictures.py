"""The score that ImageClassifier reports is one that new pictures would get. The truth is known by simulation."""

import re
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from prcore import ImageClassifier, InputError, read_image, read_images
from prcore.datasets import labelled
from prcore.evaluate.metrics import balanced_accuracy
from prcore.io.source import NamedBytes
from prcore.pictures.comparison import compare_images, permutation_test
from prcore.pictures.copies import copy_groups
from prcore.pictures.plan import MOST_NESTED, plan_for, shuffled_codes
from prcore.studies.faces import PERSON, face_pictures
from tests.pictures import IMAGES, encoded, face, face_files, zipped


@cache
def all_faces():
    return [Image.fromarray(pixels) for pixels in face_pictures()]


def saved_again(image, scale, quality):
    resized = image.resize((round(scale * image.width), round(scale * image.height)))
    return read_image(NamedBytes("copy.jpg", encoded(resized, "JPEG", quality=quality)), longest=96)


def blotches(rng, labels, signal=0):
    """Random 8 by 8 pictures. The top half is brighter by `signal` for class 1."""
    pixels = rng.normal(110, 30, (len(labels), 8, 8))
    pixels[:, :4] += signal * np.asarray(labels)[:, None, None]
    return [Image.fromarray(picture) for picture in pixels.clip(0, 255).astype(np.uint8)]


@pytest.mark.parametrize(("scale", "quality"), [(1, 30), (0.5, 40), (2, 60)])
def test_each_face_is_grouped_with_its_copy_and_with_no_other_shot(scale, quality):
    groups = copy_groups(all_faces() + [saved_again(image, scale, quality) for image in all_faces()])
    assert groups.tolist() == 2 * list(range(400))


def test_different_pictures_that_look_alike_are_not_copies():
    digits = [Image.fromarray(pixels) for pixels in (15 * labelled("digits").X).astype(np.uint8).reshape(-1, 8, 8)]
    assert len(set(copy_groups(digits))) == len(digits)
    for person in range(0, 400, 10):
        assert len(set(copy_groups(all_faces()[person : person + 10]))) == 10
    red, green = (Image.new("RGB", (9, 9), colour) for colour in ((200, 0, 0), (0, 102, 0)))  # equally bright
    assert copy_groups([red, green, red]).tolist() == [0, 1, 0]


def test_a_small_defect_before_a_fixed_camera_is_not_lost():
    parts = np.repeat(face_pictures()[:1], 8, axis=0)
    for i, part in enumerate(parts):
        part[10 * i : 10 * i + 4, 40:44] = 0
    assert len(set(copy_groups([Image.fromarray(part) for part in parts]))) == 8


def test_near_copies_with_random_labels_score_about_chance():
    pictures = read_images(IMAGES / "near_copies_random_labels.zip")
    model = ImageClassifier().fit(pictures.images, pictures.labels)
    plan, estimate = model.trials_.plan, model.estimate_
    assert np.bincount(plan.groups).tolist() == [3] * 24
    assert len(set(zip(plan.groups, plan.fold, strict=True))) == 24
    assert 0.3 < estimate.score < 0.7 and estimate.low < 0.5 < estimate.high
    assert estimate.independent < 30  # the interval counts pictures, and not their copies


@pytest.mark.sweep
@pytest.mark.parametrize("labels", [np.arange(30) % 2, np.arange(50) < 10], ids=["even", "uneven"])
def test_the_headline_averages_chance_on_random_labels_though_the_winner_does_not(labels):
    winners, headlines, covered = [], [], []
    for seed in range(60):
        trials = compare_images(blotches(np.random.default_rng(seed), labels), labels, random_state=seed)
        estimate = trials.estimate()
        winners.append(trials.score(trials.best(), trials.rows).score)
        headlines.append(estimate.score)
        covered.append(estimate.low <= 0.5 <= estimate.high)
    assert np.mean(winners) > 0.56
    assert np.mean(headlines) == pytest.approx(0.5, abs=0.035)
    assert np.mean(covered) >= 0.85


@pytest.mark.sweep
def test_with_many_pictures_a_bootstrap_takes_the_luck_off():
    labels = np.arange(MOST_NESTED + 2) % 2
    winners, headlines = [], []
    for seed in range(12):
        trials = compare_images(blotches(np.random.default_rng(seed), labels), labels, random_state=seed)
        winners.append(trials.score(trials.best(), trials.rows).score)
        headlines.append(trials.estimate().score)
    assert not trials.nested and np.mean(winners) > 0.52
    assert np.mean(headlines) == pytest.approx(0.5, abs=0.02)


def test_a_rare_class_is_found_and_the_estimate_is_what_new_pictures_get():
    labels, new_labels = np.arange(200) < 16, np.arange(200) < 100
    estimates, scores, recalls = [], [], []
    for seed in range(4):
        rng = np.random.default_rng(seed)
        model = ImageClassifier("dct").fit(blotches(rng, labels, 14), labels)
        predicted = model.predict(blotches(rng, new_labels, 14))
        assert model.balanced_ and model.trials_.baseline == 0.5
        estimates.append(model.estimate_.score)
        scores.append(balanced_accuracy(new_labels, predicted))
        recalls.append(predicted[new_labels].mean())
    assert np.mean(recalls) > 0.7 and np.mean(scores) > 0.75
    assert np.mean(estimates) == pytest.approx(np.mean(scores), abs=0.06)


def test_the_permutation_test_tells_a_real_difference_from_none():
    labels = np.arange(24) % 2
    p_values = []
    for signal in (0, 60):
        images = blotches(np.random.default_rng(0), labels, signal)
        test = permutation_test(images, compare_images(images, labels, method="nearest"), shuffles=39)
        assert 0.5 < test.shuffled.mean() < 0.7  # the choice of a winner is repeated too
        p_values.append(test.p_value)
    assert p_values[0] > 0.1 and p_values[1] == 1 / 40


def test_shuffling_keeps_copies_together():
    pictures = read_images(IMAGES / "near_copies_random_labels.zip")
    plan = plan_for(pictures.images, pictures.labels)
    codes = shuffled_codes(plan, np.random.default_rng(0))
    assert len(set(zip(plan.groups, codes, strict=True))) == 24 and (codes != plan.codes).any()
    assert sorted(zip(plan.fold, codes, strict=True)) == sorted(zip(plan.fold, plan.codes, strict=True))


@pytest.mark.parametrize("features", ["eigen", "dct", "gradients", "colours"])
def test_about_one_in_twenty_new_shots_is_unfamiliar_and_most_other_things_are(features):
    alarms = []
    for seed in range(3):
        rng = np.random.default_rng(seed)
        shots = rng.permuted(np.arange(400).reshape(40, 10), axis=1)
        train, new = ([all_faces()[row] for row in rows.ravel()] for rows in (shots[:, :7], shots[:, 7:]))
        model = ImageClassifier(features, "nearest").fit(train, PERSON[shots[:, :7].ravel()])
        alarms.append(model.unfamiliar(new).mean())
    assert 0.015 <= np.mean(alarms) <= 0.08
    squares = [Image.fromarray(255 * rng.integers(0, 2, (4, 4), np.uint8)) for _ in range(20)]
    assert model.unfamiliar(squares).mean() >= 0.95


def divided(training, testing):
    files = {f"train/{name}": data for name, data in training.items()}
    return read_images(zipped(files | {f"test/{name}": data for name, data in testing.items()}))


def test_a_test_folder_is_neither_learned_from_nor_used_to_choose():
    training = face_files((2, 3), (1, 2, 3, 4))
    swapped = {f"faces/s{5 - who}/{shot}.png": face(who, shot) for who in (2, 3) for shot in (5, 6, 7)}
    pictures = divided(training, swapped)
    model = ImageClassifier().fit(pictures.images, pictures.labels)
    alone = read_images(zipped(training))
    expected = ImageClassifier().fit(alone.images, alone.labels)
    assert model.estimate_.score == 0 and expected.estimate_.score == 1
    np.testing.assert_array_equal(model.transform(alone.images), expected.transform(alone.images))
    _, nearest = model.nearest(pictures.images, k=1)
    assert all(pictures.names[row].startswith("train/") for row in nearest[:, 0])
    pooled = ImageClassifier().fit(pictures.images, pictures.labels, test=[False] * 14)
    assert len(pooled.trials_.rows) == 14


def test_a_picture_in_both_folders_is_named():
    copy = encoded(saved_again(all_faces()[10], 0.5, 70), "JPEG")
    pictures = divided(face_files((2, 3), (1, 2)), face_files((2, 3), (5,)) | {"faces/s2/small.jpg": copy})
    model = ImageClassifier().fit(pictures.images, pictures.labels)
    assert [pictures.names[row] for row in model.in_both_] == ["test/faces/s2/small.jpg"]


def test_a_test_folder_may_have_a_class_that_training_lacks_and_training_may_be_one_picture_each():
    pictures = divided(face_files((2, 3), (1,)), face_files((2, 3, 4), (2,)))
    model = ImageClassifier().fit(pictures.images, pictures.labels)
    assert not model.trials_.tested_apart and model.estimate_.score <= 2 / 3 + 1e-9
    assert set(model.predict(pictures.images)) == {"s2", "s3"}


@given(st.lists(st.tuples(st.integers(0, 7), st.sampled_from("aaabbc"), st.booleans()), min_size=2, max_size=12))
def test_any_tiny_set_gives_a_score_or_a_reason(chosen):
    """With copies, copies under two labels, classes of one picture, and any test folder."""
    rows, labels, test = zip(*chosen, strict=True)
    images = [all_faces()[10 * row] for row in rows]
    for marks in (None, test):
        try:
            model = ImageClassifier("eigen").fit(images, labels, marks)
        except InputError as problem:
            assert re.search("Every (training )?picture is|Testing needs two classes", str(problem))
            continue
        assert 0 <= model.estimate_.low <= model.estimate_.score + 1e-9 <= model.estimate_.high + 2e-9
        assert set(model.predict(images)) <= set(labels)
        assert 0 < permutation_test(images, model.trials_, shuffles=1).p_value <= 1
