"""Train the embedding to pick a person's other visit out of a batch of people (InfoNCE)."""

import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from ecgbench.ecg.biometrics.embedding import DISTANCE_FLOOR, EmbeddingWeights
from ecgbench.types import Floats

WIDTH, DEPTH, DIMENSIONS = 160, 3, 64
STEPS = 8000
WARM_UP = 30  # steps
DECAY_SHARE = 0.7  # of the steps; over these last ones the learning rates fall to zero
SHARPNESS = 8.5  # the power of the distance by which a match's odds fall
RIDGE = 0.002  # of a beat's variance, which bounds the whitening of the input


class Embedding(nn.Module):
    """The trainable twin of `embed`, behind a fixed whitening that speeds up learning."""

    def __init__(self, beats: Floats, covariance: Floats) -> None:
        super().__init__()
        values, vectors = np.linalg.eigh(covariance + RIDGE * np.eye(len(covariance)))
        whitening, mean = vectors / np.sqrt(values) @ vectors.T, beats.mean(axis=0)
        whitening /= ((beats - mean) @ whitening).std()
        self.mean, self.whitening = torch.tensor(mean).float(), torch.tensor(whitening).float()
        self.first, self.last = nn.Linear(len(mean), WIDTH), nn.Linear(WIDTH, DIMENSIONS)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH))
            for _ in range(DEPTH)
        )

    def forward(self, beats: Tensor) -> Tensor:
        h = self.first((beats - self.mean) @ self.whitening)
        for block in self.blocks:
            h = h + block(h)
        return nn.functional.normalize(self.last(h), dim=-1)

    def export(self) -> EmbeddingWeights:
        """Return the weights, with the whitening folded into the first layer."""
        layers = [layer for layer in self.modules() if isinstance(layer, nn.Linear)]
        first, last, *blocks = (
            torch.vstack([layer.weight.T, layer.bias]).detach().numpy() for layer in layers
        )
        first[:-1] = self.whitening.numpy() @ first[:-1]
        first[-1] -= self.mean.numpy() @ first[:-1]
        return EmbeddingWeights(first, np.reshape(blocks, (DEPTH, 2, WIDTH + 1, WIDTH)), last)


def train(draw: Callable[[], Floats], covariance: Floats) -> EmbeddingWeights:
    """Train on batches of the shape (2, people, samples), given the covariance between visits."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    model = Embedding(np.vstack([draw()[0] for _ in range(100)]), covariance)
    weights, biases = ([p for p in model.parameters() if p.ndim == n] for n in (2, 1))
    optimisers = (
        torch.optim.Muon(weights, 0.015, weight_decay=0.03, momentum=0.9),
        torch.optim.Adam(biases, 0.01),
    )
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / WARM_UP, 1, (1 - step / STEPS) / DECAY_SHARE)
        )
        for optimiser in optimisers
    ]
    losses, start = [], time.process_time()
    for step in range(1, STEPS + 1):
        first, second = model(torch.from_numpy(draw()))
        logits = -SHARPNESS * torch.log(1 + DISTANCE_FLOOR - first @ second.T)
        loss = ((logits.logsumexp(0) + logits.logsumexp(1)) / 2 - logits.diagonal()).mean()
        model.zero_grad()
        loss.backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        losses.append(loss.item())
        if step % 1000 == 0:
            seconds = time.process_time() - start
            print(f"{step} {np.mean(losses[-1000:]):.4f} {seconds:.0f} s", flush=True)
    return model.export()
