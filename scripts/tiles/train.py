"""Train the tile classifier on tiles drawn here, and write app/sapper_app/vision/tiles.npz.

Needs PyTorch and the fonts listed in docs/screenshots.md. Takes a few minutes on one core.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch
from scenes import labelled_tiles
from torch import nn

from sapper_app.vision import tiles

WEIGHTS = Path(tiles.__file__).with_suffix(".npz")
CHANNELS = (3, 32, 48, 64)
KERNELS = (4, 3, 3)
DENSE = 96
BATCH = 256


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        shapes = zip(CHANNELS, CHANNELS[1:], KERNELS, tiles.STRIDES, strict=False)
        self.layers = nn.ModuleList(
            nn.Sequential(nn.Conv2d(*shape, bias=False), nn.BatchNorm2d(shape[1]), nn.ReLU())
            for shape in shapes
        )
        self.dense = nn.Linear(3 * 3 * CHANNELS[-1] + 3, DENSE)
        self.out = nn.Linear(DENSE, tiles.KINDS)

    def forward(self, batch):
        values, colours = map(torch.from_numpy, tiles.normalised(batch))
        values = values.permute(0, 3, 1, 2)
        for layer in self.layers:
            values = layer(values)
        values = torch.cat([values.permute(0, 2, 3, 1).flatten(1), colours], 1)
        return self.out(self.dense(values).relu())

    def save(self, path):
        arrays = {"dense": self.dense.weight.T, "dense_bias": self.dense.bias}
        arrays |= {"out": self.out.weight.T, "out_bias": self.out.bias}
        for number, (convolution, norm, _) in enumerate(self.eval().layers):
            fused = nn.utils.fuse_conv_bn_eval(convolution, norm)
            arrays |= {f"kernel{number}": fused.weight.permute(2, 3, 1, 0), f"bias{number}": fused.bias}
        np.savez_compressed(path, **{name: array.detach().half().numpy() for name, array in arrays.items()})


def drawn(scenes):
    batches, labels = zip(*(labelled_tiles() for _ in range(scenes)), strict=True)
    return np.concatenate(batches), np.concatenate(labels)


def train(pictures, labels, steps):
    network = Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps, pct_start=0.15)
    rng = np.random.default_rng(0)
    for _ in range(steps):
        chosen = rng.integers(len(labels), size=BATCH)
        with torch.autocast("cpu", torch.bfloat16):
            scores = network(pictures[chosen])
        loss = nn.functional.cross_entropy(
            scores.float(), torch.from_numpy(labels[chosen]), label_smoothing=0.005
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return network


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=20_000)
    parser.add_argument("--steps", type=int, default=11_000)
    args = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    train(*drawn(args.scenes), args.steps).save(WEIGHTS)
    pictures, labels = drawn(500)
    read = tiles.classify(pictures).argmax(axis=1)
    for kind in range(tiles.KINDS):
        print(f"kind {kind}: {np.mean(read[labels == kind] == kind):.1%} of fresh tiles read right")


if __name__ == "__main__":
    main()
