"""The settings that the tabs of "Classify images" share, and the comparison that each starts from."""

from prcore.figures.classify_images import FEATURE_NAMES, METHOD_NAMES
from prcore.pictures.methods import MOST_SVM_CLASSES
from prcore.studies import classify_images as study
from prcore.studies.classify_images import Album, Comparison, Features
from prcore.text.messages import msg
from ui.experiment import Experiment
from ui.pictures.pretrained import has_network


def described(lab: Experiment, album: Album) -> Features:
    """Every kind of feature of the labelled pictures, the pretrained ones too if they are wanted and can be had."""
    pretrained = False
    if album.saved is None or "pretrained" in album.saved.features:
        explained = msg("It suits ordinary photographs. It runs on this server, and your pictures go nowhere else.")
        pretrained = lab.toggle("pretrained", msg("Try a pretrained network"), True, help=explained)
    if pretrained and album.saved is None:
        pretrained = has_network(lab)
    return lab.run_slow(msg("Describing the pictures"), study.describe_album, album=album, pretrained=pretrained)


def ask_pair(lab: Experiment, album: Album, features: Features) -> tuple[str, str]:
    best = {"auto": msg("The best in cross-validation")}
    kind = lab.choice("features", msg("Features"), best | {kind: FEATURE_NAMES[kind] for kind in features.sizes})
    if album.classes > MOST_SVM_CLASSES:
        return kind, "auto"
    return kind, lab.choice("method", msg("Method"), best | METHOD_NAMES)


def compared(lab: Experiment, album: Album, features: Features) -> tuple[Comparison, int]:
    with lab.more():
        seed = lab.seed(label=msg("Seed of the folds"))
    return lab.run_slow(msg("Cross-validating"), study.compare, album=album, features=features, seed=seed), seed
