"""Train the quality network, and save it. With --validate, score held-out records instead."""

import numpy as np

from ecgbench.datasets.records import open_record
from training import unet
from training.arguments import validates
from training.quality.examples import example
from training.quality.fitting import mean_loss, train
from training.quality.made_up import add_made_up
from training.quality.recorded import read_sources, split


def main() -> None:
    is_validation = validates()
    recorded, rng = read_sources(), np.random.default_rng(0)
    if is_validation:
        kept, held_out = (add_made_up(rng, part) for part in split(recorded))
        examples = [example(held_out, rng) for _ in range(5000)]
        print(f"held-out loss {mean_loss(train(kept), examples):.4f}")
    else:
        titles = sorted({source.title for group in recorded.values() for source in group})
        records = [open_record(data, name) for data, name in (t.split("/", 1) for t in titles)]
        unet.save_records("quality", train(add_made_up(rng, recorded)).export(), records)


if __name__ == "__main__":
    main()
