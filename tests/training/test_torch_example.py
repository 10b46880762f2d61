from ecgbench import load_run
from ecgbench.home import PACKAGE


def test_the_pytorch_example_removes_noise(cli):
    example = PACKAGE.parent / "examples/torch_denoiser"
    words = ["--plugin", f"{example}.py", "--jobs", 1, "--set", "methods={cnn: {steps: 60}}"]
    result = cli("run", f"{example}.yaml", *words, "--name", "cnn")
    assert result.exit_code == 0, result.output
    assert load_run("results/cnn").metrics.query("metric == 'gain_db'")["value"].item() > 1
