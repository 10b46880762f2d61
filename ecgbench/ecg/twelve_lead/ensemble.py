"""The diagnostic networks, which `python -m training.twelve_lead` trains."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

from ecgbench.ecg.networks.unet import WEIGHTS, Network, apply, encode
from ecgbench.ecg.twelve_lead.codes import CODES, DIAGNOSES
from ecgbench.ecg.twelve_lead.features import QRS, Features
from ecgbench.ecg.twelve_lead.leads import LIMB_WEIGHTS
from ecgbench.types import Floats

KNEE = 0.3  # mV; larger waves are compressed, so that P and ST count beside the QRS
DERIVED = LIMB_WEIGHTS[2:].astype(np.float32)  # III, aVR, aVL and aVF from I and II
FAMILIES = {CODES.index(k): np.isin(CODES, [k, *own]) for k, own in DIAGNOSES.items()}


class MemberWeights(NamedTuple):
    """A network for the median beat, one for the series of beats, and two layers that join them."""

    shape: Network
    rhythm: Network
    hidden: Floats
    hidden_bias: Floats
    output: Floats  # a row for each of `CODES`
    output_bias: Floats

    @classmethod
    def of(cls, arrays: Mapping[str, Floats], number: int) -> Self:
        """Take one member from arrays whose first axis counts the members."""

        def own(prefix: str, fields: tuple[str, ...]) -> list[Floats]:
            return [arrays[prefix + field][number].astype(np.float32) for field in fields]

        shape, rhythm = (Network(*own(f"{part}_", Network._fields)) for part in cls._fields[:2])
        return cls(shape, rhythm, *own("", cls._fields[2:]))

    def logits(self, features: Features) -> Floats:
        """Return the log odds of each code."""
        leads = np.vstack([features.shape, DERIVED @ features.shape[:2]]) / KNEE
        shape = encode(self.shape, np.arcsinh(leads))
        beats = apply(self.rhythm, features.rhythm)[:, features.rhythm[0] > 0].clip(0)
        peaks = leads[:, QRS].max(axis=1), leads[:, QRS].min(axis=1)  # for the voltage criteria
        joined = np.concatenate([shape.clip(0).ravel(), beats.mean(1), beats.max(1), *peaks])
        return self.output @ (self.hidden @ joined + self.hidden_bias).clip(0) + self.output_bias


class Ensemble(NamedTuple):
    """The members, and for each code what was measured on PTB-XL's fold 9."""

    members: list[MemberWeights]
    thresholds: Floats  # from which it is reported
    predictivities: Floats  # the share of those reports that are right; NaN if too few to tell

    @classmethod
    def of(cls, arrays: Mapping[str, Floats]) -> Self:
        members = [MemberWeights.of(arrays, number) for number in range(len(arrays["output"]))]
        return cls(members, *(arrays[field].astype(float) for field in cls._fields[1:]))

    def probabilities(self, features: Features) -> Floats:
        logits = np.mean([member.logits(features) for member in self.members], 0, float)
        for superclass, family in FAMILIES.items():  # it is as likely as any of its diagnoses
            logits[superclass] = logits[family].max()
        return expit(logits)


@cache
def packaged() -> Ensemble:
    with np.load(WEIGHTS / "twelve_lead.npz", allow_pickle=False) as file:
        return Ensemble.of({key: file[key] for key in {*file} - {"trained_on", "fingerprints"}})
