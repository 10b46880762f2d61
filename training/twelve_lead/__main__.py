"""Train on PTB-XL's folds 1 to 8, calibrate on fold 9, and save."""

import numpy as np

from ecgbench.ecg.twelve_lead.features import Features
from ecgbench.ecg.twelve_lead.leads import INDEPENDENT
from training import unet
from training.twelve_lead.calibration import calibrate
from training.twelve_lead.cases import describe, read_cases, targets
from training.twelve_lead.fitting import train
from training.twelve_lead.linear import fit_linear

VERSIONS, MEMBERS = 4, 6  # of each ECG, the first as recorded; networks in the ensemble


def main() -> None:
    training, validation = read_cases("training"), read_cases("validation")
    unet.save_records("twelve_lead_linear", fit_linear(training, validation), training.records)
    each = (describe(training.signals[:, INDEPENDENT], version) for version in range(VERSIONS))
    versions = Features(*map(np.array, zip(*each, strict=True)))
    members = [train(versions, *targets(training), seed).export() for seed in range(MEMBERS)]
    held_out = describe(validation.signals[:, INDEPENDENT], 0)
    arrays = calibrate(members, held_out, validation.labels)
    unet.save_records("twelve_lead", arrays, training.records)


if __name__ == "__main__":
    main()
