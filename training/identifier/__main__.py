"""Train the model of `Identifier`, and calibrate its threshold on people whom it did not learn.

It learns from the training parts of PTB-XL and cinc2017. Those of fold 8 who came only once and
the last of the hand-held recordings are kept for the calibration, with ECG-ID's odd numbers.
"""

from collections import Counter
from functools import partial

import numpy as np

from ecgbench.datasets.annotations import CINC_TRAINING
from ecgbench.datasets.resting import RestingEcg, resting_ecgs
from ecgbench.datasets.rhythms import cinc_labels
from ecgbench.ecg.biometrics.embedding import EmbeddingWeights
from ecgbench.ecg.biometrics.scoring import Background, without_amplitude
from ecgbench.ecg.networks.unet import WEIGHTS
from ecgbench.types import Floats
from training.identifier import calibration, network, visits
from training.identifier.visits import Averages

BATCH = 384  # people
COHORT = 300  # beats; five times as many did little better, and slow down `fit`
COHORT_STEP = 8  # it is drawn from one recording in so many
CALIBRATION_FOLD = 8
CALIBRATION_HAND_HELD = 400  # recordings


def split_resting() -> tuple[list[RestingEcg], list[RestingEcg]]:
    """Return PTB-XL's ECGs to learn from, and those to calibrate on."""
    ecgs = resting_ecgs("training")
    counts = Counter(ecg.person for ecg in ecgs)
    held = {ecg.person for ecg in ecgs if ecg.fold == CALIBRATION_FOLD and counts[ecg.person] == 1}
    return [e for e in ecgs if e.person not in held], [e for e in ecgs if e.person in held]


def split_hand_held() -> tuple[list[str], list[str]]:
    """Return cinc2017's readable recordings to learn from, and those to calibrate on."""
    labels = cinc_labels()
    names = [name for name in CINC_TRAINING if labels[name] != "~"]
    return names[:-CALIBRATION_HAND_HELD], names[-CALIBRATION_HAND_HELD:]


def visit_covariance(pairs: Floats) -> Floats:
    """Return the covariance within a person, with the larger half of the changes winsorised."""
    changes = pairs[0].astype(float) - pairs[1]
    squares = (changes**2).sum(axis=1, keepdims=True)
    changes *= np.sqrt(np.minimum(1, np.median(squares) / squares))
    return changes.T @ changes / (2 * len(changes))


def averages(resting: list[RestingEcg], hand_held: list[str]) -> tuple[Averages, Averages]:
    return visits.average(visits.resting(resting)), visits.average(visits.hand_held(hand_held))


def learn(resting: list[RestingEcg], hand_held: list[str]) -> tuple[EmbeddingWeights, Floats]:
    """Return the network, and the covariance between visits."""
    draw = partial(visits.batch, *averages(resting, hand_held), rng=np.random.default_rng(0))
    covariance = visit_covariance(np.hstack([draw(BATCH) for _ in range(200)]))
    return network.train(partial(draw, BATCH), covariance), covariance


def draw_cohort(resting: list[RestingEcg], hand_held: list[str]) -> Floats:
    """Return beats of many people, each with a lead and a device of their own."""
    some = averages(resting[::COHORT_STEP], hand_held[::COHORT_STEP])
    rng = np.random.default_rng(0)
    # The last of a batch came only once, as most people did.
    return np.array([visits.batch(*some, 4, rng)[0, -1] for _ in range(COHORT)])


def main() -> None:
    (resting, held_resting), (hand_held, held_hand_held) = split_resting(), split_hand_held()
    weights, covariance = learn(resting, hand_held)
    halved = EmbeddingWeights(*(array.astype(np.float16) for array in weights))
    cohort = without_amplitude(draw_cohort(resting, hand_held)).astype(np.float16)
    covariance = np.pad(covariance, (0, 1)).astype(np.float32)
    populations = calibration.populations(held_resting, held_hand_held)
    single = EmbeddingWeights(*(array.astype(np.float32) for array in halved))
    background = Background(single, cohort.astype(float), covariance.astype(float), np.empty(0))
    sources = {
        "ptbxl": [ecg.name for ecg in resting + held_resting],
        "cinc2017": hand_held + held_hand_held,
        "ecgiddb": calibration.odd_ecgid(),
    }
    np.savez_compressed(
        WEIGHTS / "identifier.npz",
        cohort=cohort,
        covariance=covariance,
        coefficients=calibration.calibrate(populations, background),
        trained_on=[f"{dataset}/{name}" for dataset, names in sources.items() for name in names],
        **halved._asdict(),
    )


if __name__ == "__main__":
    main()
