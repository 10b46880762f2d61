"""The judges of each second's quality."""

from ecgbench.runner.roles import Role, offer

ASSESSORS = Role(
    "quality assessor",
    {"best": offer("ecgbench.ecg.quality:assess", "U-Net (ours)", weights="quality")},
)
