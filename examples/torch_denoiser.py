"""A denoiser that learns, in PyTorch. Try it with:

ecgbench run examples/torch_denoiser.yaml --plugin examples/torch_denoiser.py
"""

from typing import Any

import numpy as np
import torch
from torch import nn

import ecgbench

BATCH = 16
WINDOW = 512  # samples


@ecgbench.method("denoiser", "cnn", title="Small CNN")
class SmallCNN:
    """Two convolutions that learn to remove white noise and a drifting baseline."""

    def __init__(self, steps: int = 300, width: int = 31, random_state: int = 0) -> None:
        self.steps, self.width, self.random_state = steps, width, random_state

    def fit(self, records: list[Any]) -> None:
        """Each record has `signal` in mV, `fs`, `beats`, `symbols`, `classes` and `waves`."""
        torch.manual_seed(self.random_state)
        self.network_ = nn.Sequential(
            nn.Conv1d(1, 8, self.width, padding="same"),
            nn.Tanh(),
            nn.Conv1d(8, 1, self.width, padding="same", dilation=4),
        )
        signals = [torch.tensor(record.signal, dtype=torch.float32) for record in records]
        windows = torch.cat([signal.unfold(0, WINDOW, WINDOW) for signal in signals])[:, None]
        windows = windows - windows.mean(dim=2, keepdim=True)
        optimiser = torch.optim.Adam(self.network_.parameters(), lr=0.005)
        for _ in range(self.steps):
            clean = windows[torch.randint(len(windows), (BATCH,))]
            noise = 0.1 * torch.randn_like(clean) + 0.02 * torch.randn_like(clean).cumsum(dim=2)
            optimiser.zero_grad()
            nn.functional.mse_loss(self.network_(clean + noise), clean).backward()
            optimiser.step()

    def predict(self, signal: np.ndarray, fs: float) -> np.ndarray:
        """The records must have the rate of those that it was fitted to."""
        with torch.no_grad():
            return self.network_(torch.tensor(signal, dtype=torch.float32)[None])[0].numpy()
