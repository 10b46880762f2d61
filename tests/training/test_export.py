import numpy as np
import pytest
import torch

from ecgbench.ecg.networks import unet
from training.arguments import validates
from training.unet import UNet


@pytest.mark.parametrize(
    ("inputs", "outputs", "stride", "width", "levels", "depth"),
    [(1, 1, 4, 16, 5, 1), (3, 4, 4, 8, 3, 2), (46, 5, 1, 6, 2, 1), (2, 3, 2, 5, 1, 3)],
)
def test_the_runtime_equals_pytorch(inputs, outputs, stride, width, levels, depth, monkeypatch):
    model = UNet(inputs, outputs, stride, width, levels, depth)
    x = torch.randn(2, inputs, 512 * stride)
    with torch.no_grad():
        # Untrained batch normalisation is nearly the identity, which would hide a wrong folding.
        for module in model.modules():
            if isinstance(module, torch.nn.BatchNorm2d):
                module.weight.uniform_(0.3, 1)
                module.bias.normal_(0, 0.3)
                module.running_mean.normal_(0, 0.3)
                module.running_var.uniform_(0.5, 2)
        expected = model.eval()(x)[0].numpy()
    monkeypatch.setattr(unet, "CHUNK", 128)
    found = unet.apply(unet.Network(**model.export()), x[0].numpy())
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_a_mistyped_option_stops_a_training_script(monkeypatch):
    monkeypatch.setattr("sys.argv", ["classifier", "--validate"])
    assert validates()
    monkeypatch.setattr("sys.argv", ["classifier", "--valdate"])
    with pytest.raises(SystemExit):
        validates()
