"""The roles of the ECG pipeline's steps, and the methods that ship for them."""

from typing import Any

from ecgbench.runner.roles import Role, offer

MAY_LEARN: dict[str, Any] = {"takes": "either", "class_traits": {"learns": True}}

DENOISERS = Role(
    "denoiser",
    {
        "best": offer("ecgbench.ecg.learned_denoising:learned", "U-Net (ours)", weights="denoiser"),
        "none": offer("ecgbench.ecg.denoising:unchanged", "No denoising"),
        "notch": offer("ecgbench.ecg.denoising:notch", "Notch filter"),
        "heursure": offer("ecgbench.ecg.wavelet_denoising:heursure", "Heursure threshold"),
        "rigrsure": offer("ecgbench.ecg.wavelet_denoising:rigrsure", "Rigrsure threshold"),
        "wt-ukf": offer("ecgbench.ecg.wavelet_denoising:wt_ukf", "WT-UKF"),
        "plain-ukf": offer("ecgbench.ecg.denoising:plain_ukf", "UKF without wavelets"),
        "ekf": offer("ecgbench.ecg.beat_model:ekf", "EKF"),
        "ukf": offer("ecgbench.ecg.beat_model:ukf", "UKF"),
        "oiukf": offer("ecgbench.ecg.beat_model:oiukf", "OIUKF"),
    },
    **MAY_LEARN,
)
DETECTORS = Role(
    "detector",
    {
        "best": offer("ecgbench.ecg.learned_detection:learned", "U-Net (ours)", weights="detector"),
        "wavelet": offer("ecgbench.ecg.spline_wavelet:detect", "Spline wavelet"),
    },
    **MAY_LEARN,
)
DELINEATORS = Role(
    "delineator",
    {
        "best": offer(
            "ecgbench.ecg.learned_delineation:learned", "U-Net (ours)", weights="delineator"
        ),
        "wavelet": offer(
            "ecgbench.ecg.spline_wavelet:delineate", "Spline wavelet", detector="wavelet"
        ),
    },
    traits={"detector": "best"},  # the built-in detector that finds its beats
    **MAY_LEARN,
)
