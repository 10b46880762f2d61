import numpy as np
import torch

from ecgbench.ecg.biometrics.embedding import embed
from training.identifier.network import Embedding


def test_the_exported_embedding_agrees_with_pytorch():
    torch.manual_seed(0)
    beats = np.random.default_rng(0).normal(1, 2, (200, 90)).astype(np.float32)
    model = Embedding(beats, np.cov(beats.T))
    expected = model(torch.from_numpy(beats)).detach().numpy()
    np.testing.assert_allclose(embed(model.export(), beats), expected, atol=1e-4)
