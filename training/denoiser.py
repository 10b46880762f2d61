"""Train the denoiser: `python -m training.denoiser`.

It sees DS1, the QT Database's tuning half without the patients of DS2, and the first half of
each noise record.
"""

from functools import partial

import numpy as np
from numpy.random import Generator
from scipy import signal as dsp
from torch import Tensor

from ecgbench.datasets.annotations import DS1, DS2, QT_TUNING
from ecgbench.ecg.learned_denoising import DRIFT, STRIDE, network_input
from ecgbench.ecg.signals import band_pass
from ecgbench.types import Floats
from training import unet
from training.variety import FS, log_uniform, read_leads, some_lead, some_noise

STEPS = 48_000
CONTEXT, LENGTH = 8192, 3072  # samples that the beat average sees, and that the network does
GOOD_ENOUGH = 10 ** (-32 / 10)  # errors this far below the signal count no further


def read(dataset: str, name: str) -> list[Floats]:
    """Both leads in some of the bands that recorders pass, each at another speed."""
    leads, versions = read_leads(dataset, name), []
    for band, speed in (((0.5, 40), 10), ((0.67, 100), 9), ((1, 45), 12), ((0.5, 60), 8)):
        stretched = dsp.resample_poly(leads, 10, speed, axis=1)
        versions.append(np.array([band_pass(lead, FS, *band) for lead in stretched], np.float32))
    return versions


def example(groups: list[list[Floats]], rng: Generator) -> tuple[Floats, Floats, Floats]:
    group = groups[rng.integers(len(groups))]
    leads, span = group[rng.integers(len(group))], LENGTH if rng.random() < 0.25 else CONTEXT
    start = rng.integers(leads.shape[1] - span)
    clean = some_lead(rng, leads[:, start : start + span]).astype(float)
    level = rng.choice([0, log_uniform(rng, 0.02, 0.3), rng.uniform(0.1, 0.9)], p=[0.1, 0.35, 0.55])
    noisy = band_pass(clean + level * clean.std() * some_noise(rng, span), FS, DRIFT, None)
    channels, scale = network_input(noisy)
    kept = slice((span - LENGTH) // 2, (span + LENGTH) // 2)
    noise, signal = ((part / scale)[kept].astype(np.float32) for part in (noisy - clean, clean))
    return channels[:, kept], noise, signal.var()


def loss(output: Tensor, noise: Tensor, power: Tensor) -> Tensor:
    """The error left, in dB below the signal."""
    left = (output.transpose(1, 2).flatten(1) - noise).square().mean(dim=1)
    return 10 * (left / (power + 1e-4) + GOOD_ENOUGH).log10().mean()


def main() -> None:
    others = [name for name in QT_TUNING if name.removeprefix("sel") not in DS2]
    groups = [
        [version for name in names for version in read(dataset, name)]
        for dataset, names in (("mitdb", DS1), ("qtdb", others))
    ]
    model = unet.UNet(inputs=3, outputs=STRIDE, stride=STRIDE, width=32, levels=7, depth=2)
    model.last.weight.data *= 0.01
    model.last.bias.data *= 0
    unet.train(model, partial(example, groups), loss, STEPS, batch=6, rate=3e-3, decay=0.02)
    unet.save("denoiser", model.arrays(), mitdb=DS1, qtdb=others)


if __name__ == "__main__":
    main()
