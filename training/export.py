"""Writes the one-layer graph that the app runs."""

from pathlib import Path

import onnx
import torch
from torch import Tensor

from training.network import WIDTH, Network, layer, layer_weights


def export_layer(target: Path) -> None:
    network = Network(2, rank=8, frozen_layers=0)
    weights = {name: tensor.detach() for name, tensor in layer_weights(network.base | network.adapter, 0).items()}

    class Layer(torch.nn.Module):
        def forward(self, hidden: Tensor, padding: Tensor, positions: Tensor, *tensors: Tensor) -> Tensor:
            return layer(hidden, padding, positions, dict(zip(weights, tensors, strict=True)))

    varying = {"hidden": {0: "batch", 1: "length"}, "padding": {0: "batch", 1: "length"}, "positions": {0: "span"}}
    varying |= {name: {1: "rank"} for name in weights if name.endswith(".down")}
    varying |= {name: {0: "rank"} for name in weights if name.endswith(".up")}
    example = (torch.randn(2, 5, WIDTH), torch.zeros(2, 5), torch.randn(10, WIDTH), *weights.values())
    names = ["hidden", "padding", "positions", *weights]
    torch.onnx.export(Layer(), example, target, input_names=names, dynamic_axes=varying, opset_version=20, dynamo=False)
    onnx.checker.check_model(target)
