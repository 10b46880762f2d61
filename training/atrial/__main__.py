"""Train the network that finds AF and AV block in the signal, after `training.af_intervals`.

It learns from the training parts of PTB-XL, cinc2017 and svdb, from DS1, and from rhythms made of
their waves. PTB-XL's fold 9 stays out, to judge the result by.
"""

import numpy as np

from ecgbench.datasets.annotations import CINC_TRAINING, DS1, SV_TRAINING
from training import unet
from training.atrial import cases, examples, fitting


def main() -> None:
    rng, ecgs = np.random.default_rng(0), cases.without_block("training")
    every = list(cases.all_cases(rng, ecgs))
    titles = {case.title for case in every}
    resting = [ecg.name for ecg in ecgs if f"ptbxl/{ecg.name}" in titles]
    weights = fitting.fit(examples.pooled(every))
    unet.save("atrial", weights, ptbxl=resting, cinc2017=CINC_TRAINING, mitdb=DS1, svdb=SV_TRAINING)


if __name__ == "__main__":
    main()
