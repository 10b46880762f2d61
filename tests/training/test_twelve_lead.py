import numpy as np
import torch
from scipy import signal as dsp

from ecgbench.datasets.synthetic_resting import resting_ecg
from ecgbench.ecg.twelve_lead import ensemble
from ecgbench.ecg.twelve_lead.codes import CODES
from ecgbench.ecg.twelve_lead.features import extract
from ecgbench.ecg.twelve_lead.leads import INDEPENDENT
from training.twelve_lead import machines
from training.twelve_lead.calibration import reporting
from training.twelve_lead.network import Member


def test_the_runtime_equals_pytorch():
    features = extract(resting_ecg(["AFIB"]).T[INDEPENDENT].astype(np.float32), 100)
    model = Member(torch.full((len(CODES) + 3,), 0.2), seed=1)
    with torch.no_grad():
        for name, values in model.named_buffers():  # or a wrong folding would not show
            if "running" in name:
                values.uniform_(0.5, 2)
        expected = model.eval()(*(torch.tensor(part)[None] for part in features))[0, : len(CODES)]
    member = ensemble.MemberWeights.of(
        {name: array[None] for name, array in model.export().items()}, 0
    )
    np.testing.assert_allclose(member.logits(features), expected, atol=1e-4)


def test_the_machines_filters_are_butterworths():
    for kind, response in (("lowpass", machines.low_pass), ("highpass", machines.high_pass)):
        for order in (1, 2):
            expected = dsp.freqs(*dsp.butter(order, 7, kind, analog=True), machines.HERTZ)[1]
            np.testing.assert_allclose(response(7, order, True), expected)


def test_predictivity_is_the_share_of_reports_that_are_right():
    labels, probabilities = np.zeros((100, len(CODES)), bool), np.zeros((100, len(CODES)))
    common, rare = CODES.index("LVH"), CODES.index("WPW")
    probabilities[:20, common], probabilities[:3, rare] = 0.75, 0.9
    labels[5:30, common] = labels[:3, rare] = True
    found = reporting(labels, probabilities)
    assert found["predictivities"][common] == 15 / 20
    assert abs(found["thresholds"][common] - 15 / (20 + 25)) < 1e-3  # half the F1
    assert np.isnan(found["predictivities"][rare])
    assert found["thresholds"][rare] == 0.5
