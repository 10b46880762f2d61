"""The logistic regression on `measure`'s values, which the networks are compared with."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from ecgbench.ecg.detection.marks import RATE
from ecgbench.ecg.twelve_lead.measurements import measure
from ecgbench.papers.ecg.evaluation.diagnosis_baselines import terms
from ecgbench.types import Floats
from training.twelve_lead.cases import Cases

STRENGTHS = (0.01, 0.03, 0.1, 0.3)  # scikit-learn's C; the validation ECGs choose one for all codes


def measure_all(signals: Floats) -> Floats:
    return np.array([measure(signal.T, RATE) for signal in signals])


def fit_linear(training: Cases, validation: Cases) -> dict[str, Floats]:
    measured = [measure_all(cases.signals) for cases in (training, validation)]
    centres, spreads = np.nanmedian(measured[0], axis=0), np.nanstd(measured[0], axis=0)
    x, held_out = (terms(each, centres, spreads) for each in measured)
    fits = np.empty((len(STRENGTHS), training.labels.shape[1], x.shape[1] + 1))
    for code, labels in enumerate(training.labels.T):
        model = LogisticRegression(solver="newton-cholesky", warm_start=True)
        for i, strength in enumerate(STRENGTHS):
            model.set_params(C=strength).fit(x, labels)
            fits[i, code] = np.append(model.coef_, model.intercept_)
    logits = fits[..., :-1] @ held_out.T + fits[..., -1:]
    losses = (np.logaddexp(0, logits) - validation.labels.T * logits).sum(axis=1).mean(axis=1)
    print("log loss by C:", dict(zip(STRENGTHS, losses.round(3).tolist(), strict=True)))
    best = fits[losses.argmin()]
    return {"centres": centres, "spreads": spreads, "slopes": best[:, :-1], "offsets": best[:, -1]}
