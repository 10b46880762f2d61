"""Train the beat classifier: `python -m training.classifier`.

With `--validate` it saves nothing, and cross-validates over the records with annotated beats.
"""

import numpy as np
from sklearn.metrics import classification_report

from ecgbench.ecg.beats.classification import CLASSES, classify_beats
from training import unet
from training.arguments import validates
from training.classifier.fitting import fit
from training.classifier.patients import Sources, read_sources
from training.classifier.recordings import draw
from training.synthetic import FS

RECORDINGS = 60_000  # drawn once, because their features cost more than a training step
FOLDS = 2


def train(sources: Sources) -> dict[str, np.ndarray]:
    """Return the weights of a classifier trained on these sources."""
    return fit(draw(sources, RECORDINGS))


def validate(sources: Sources) -> None:
    """Print how `classify_beats` does on the first lead of held-out patients."""
    truth, predicted = [], []
    for fold in range(FOLDS):
        others = [p for i, p in enumerate(sources.annotated) if i % FOLDS != fold]
        with unet.in_place_of("classifier", train(sources._replace(annotated=others))):
            for patient in sources.annotated[fold::FOLDS]:
                is_known = patient.labels < len(CLASSES)
                truth.append(CLASSES[patient.labels[is_known]])
                predicted.append(classify_beats(patient.leads[0], FS, patient.beats)[is_known])
    print(classification_report(np.concatenate(truth), np.concatenate(predicted), digits=3))


def main() -> None:
    if validates():
        validate(read_sources())
    else:
        sources = read_sources()
        unet.save_records("classifier", train(sources), sources.records())


if __name__ == "__main__":
    main()
