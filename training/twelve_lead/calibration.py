"""Fit the ensemble's scale of odds, and its thresholds, to ECGs that it was not trained on."""

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from ecgbench.ecg.twelve_lead.codes import CODES
from ecgbench.ecg.twelve_lead.diagnosis import choose_reported
from ecgbench.ecg.twelve_lead.ensemble import Ensemble
from ecgbench.ecg.twelve_lead.features import Features
from ecgbench.types import Bools, Floats

MIN_THRESHOLD = 0.3  # below it, no statement deserves to be called likely
MIN_REPORTS = 10  # fewer do not tell how often a statement is right
RARE_THRESHOLD = 0.5  # for a statement with fewer cases than that


def _threshold(labels: Bools, probabilities: Floats) -> float:
    """Return half the best F1, at which calibrated probabilities reach it (Lipton et al., 2014)."""
    if labels.sum() < MIN_REPORTS:
        return RARE_THRESHOLD
    predictivity, sensitivity, _ = precision_recall_curve(labels, probabilities)
    halves = predictivity * sensitivity / (predictivity + sensitivity + 1e-9)
    return max(halves.max(), MIN_THRESHOLD)


def reporting(labels: Bools, probabilities: Floats) -> dict[str, Floats]:
    """Return each code's threshold and predictivity, from arrays of (ECGs, CODES)."""
    thresholds = np.array(list(map(_threshold, labels.T, probabilities.T)), np.float16)
    reported = np.array([choose_reported(row, thresholds) for row in probabilities])
    right, reports = (reported & labels).sum(axis=0), reported.sum(axis=0)
    shares = right / np.where(reports < MIN_REPORTS, np.nan, reports)
    return {"thresholds": thresholds, "predictivities": shares}


def calibrate(
    members: list[dict[str, Floats]], features: Features, labels: Bools
) -> dict[str, Floats]:
    """Join the members' arrays. One slope and one offset serve all codes, as most are rare."""
    arrays = {name: np.array([member[name] for member in members]) for name in members[0]}
    raw = Ensemble.of(arrays | dict.fromkeys(Ensemble._fields[1:], np.zeros(len(CODES))))
    cases = zip(*(part.astype(np.float32) for part in features), strict=True)
    logits = logit([raw.probabilities(Features(*case)) for case in cases]).clip(-30, 30)
    line = LogisticRegression().fit(logits.reshape(-1, 1), labels.ravel())
    slope, offset = line.coef_.item(), line.intercept_.item()
    print(f"log odds × {slope:.3f} {offset:+.3f}")
    arrays["output"] *= slope
    arrays["output_bias"] = slope * arrays["output_bias"] + offset
    return arrays | reporting(labels, expit(slope * logits + offset))
