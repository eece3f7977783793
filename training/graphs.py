"""Writes the graphs of the models. They hold no weights; the app hands those over when it loads one."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from app.models import deberta
from app.models.minilm import HEADS, LAYERS, WIDTH

# The domain of onnxruntime's own operators.
RUNTIME = "com.microsoft"


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, operation: str, *inputs: str, **attributes: object) -> str:
        self.nodes.append(helper.make_node(operation, inputs, [f"value{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def constant(self, value: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def numbers(self, *values: int) -> str:
        return self.constant(np.array(values, np.int64))

    def weight(self, name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        tensor = TensorProto(name=name, dims=shape, data_type=kind, data_location=TensorProto.EXTERNAL)
        tensor.external_data.add(key="location", value="given-at-load")
        self.constants.append(tensor)
        return name

    def linear(self, values: str, name: str, inputs: int = WIDTH, outputs: int = WIDTH) -> str:
        product = self.node("MatMul", values, self.weight(f"{name}.weight", inputs, outputs))
        return self.node("Add", product, self.weight(f"{name}.bias", outputs))

    def normalised(self, values: str, name: str, width: int = WIDTH, epsilon: float = 1e-12) -> str:
        scale, shift = (self.weight(f"{name}.LayerNorm.{part}", width) for part in ("weight", "bias"))
        return self.node("LayerNormalization", values, scale, shift, epsilon=epsilon)

    def write(self, target: Path, shapes: Mapping[str, tuple[int | str, ...]]) -> None:
        """Saves the graph. `shapes` are of its inputs, and last of its output."""
        *inputs, output = (
            helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()
        )
        body = helper.make_graph(self.nodes, target.stem, inputs, [output], self.constants)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)]
        target.write_bytes(helper.make_model(body, opset_imports=operators, ir_version=9).SerializeToString())

    def layer(self, hidden: str, name: str) -> str:
        split, joined = self.numbers(0, 0, HEADS, -1), self.numbers(0, 0, WIDTH)
        query, key, value = (
            self.node(
                "Transpose",
                self.node("Reshape", self.linear(hidden, f"{name}.attention.self.{part}"), split),
                perm=order,
            )
            for part, order in (("query", (0, 2, 1, 3)), ("key", (0, 2, 3, 1)), ("value", (0, 2, 1, 3)))
        )
        scale = self.constant(np.array((WIDTH // HEADS) ** -0.5, np.float32))
        scores = self.node("Add", self.node("Mul", self.node("MatMul", query, key), scale), "padding")
        mixed = self.node("Transpose", self.node("MatMul", self.node("Softmax", scores), value), perm=(0, 2, 1, 3))
        attended = self.linear(self.node("Reshape", mixed, joined), f"{name}.attention.output.dense")
        hidden = self.normalised(self.node("Add", hidden, attended), f"{name}.attention.output")
        expanded = self.node(
            "Gelu", self.linear(hidden, f"{name}.intermediate.dense", outputs=4 * WIDTH), approximate="tanh"
        )
        reduced = self.linear(expanded, f"{name}.output.dense", inputs=4 * WIDTH)
        return self.normalised(self.node("Add", hidden, reduced), f"{name}.output")


class _WholeNumberGraph(_Graph):
    def linear(self, values: str, name: str, inputs: int = WIDTH, outputs: int = WIDTH) -> str:
        weight = self.weight(f"{name}.weight", inputs, outputs, kind=TensorProto.INT8)
        scale, bias = (self.weight(f"{name}.{part}", outputs) for part in ("weight.scale", "bias"))
        return self.node("DynamicQuantizeMatMul", values, weight, scale, "", bias, domain=RUNTIME)


class _DebertaGraph(_WholeNumberGraph):
    """One layer for one text: the counterpart of `training.network.layer`."""

    def by_token(self, values: str, name: str, inputs: int, outputs: int) -> str:
        """Multiplies with each token scaled by itself, since a few have values a hundred times those of the rest."""
        size = self.node("ReduceMax", self.node("Abs", values), self.numbers(1))
        weight = self.weight(f"{name}.weight", inputs, outputs, kind=TensorProto.INT8)
        scale, bias = (self.weight(f"{name}.{part}", outputs) for part in ("weight.scale", "bias"))
        product = self.node("DynamicQuantizeMatMul", self.node("Div", values, size), weight, scale, domain=RUNTIME)
        return self.node("Add", self.node("Mul", product, size), bias)

    def attention(self, hidden: str) -> str:
        width, heads, longest = deberta.WIDTH, deberta.HEADS, deberta.MAX_TOKENS
        query, key, value = (
            self.node(
                "Transpose",
                self.node("Reshape", self.linear(hidden, name, width, width), self.numbers(0, heads, -1)),
                perm=(1, 0, 2),
            )
            for name in (f"attention.self.{part}_proj" for part in ("query", "key", "value"))
        )
        length, middle = self.node("Shape", hidden, end=1), self.numbers(longest)
        span = self.node("Sub", middle, length), self.node("Add", middle, length), self.numbers(2)
        steps = np.arange(longest)
        square = self.numbers(0, 0), self.node("Concat", length, length, axis=0)
        between = self.node("Slice", self.constant((steps[:, None] - steps[None, :]).astype(np.int8)), *square)
        distance = self.node("Add", self.node("Cast", between, to=TensorProto.INT64), length)
        distance = self.node("Expand", distance, self.numbers(heads, 1, 1))

        def by_distance(tokens: str, name: str, distances: str) -> str:
            positions = self.node("Slice", self.weight(f"positions.{name}", heads, width // heads, 2 * longest), *span)
            return self.node("GatherElements", self.node("MatMul", tokens, positions), distances, axis=2)

        def swapped(values: str) -> str:
            return self.node("Transpose", values, perm=(0, 2, 1))

        to_content = self.node("MatMul", query, swapped(key))
        from_position = swapped(by_distance(key, "query", swapped(distance)))
        scores = self.node("Sum", to_content, by_distance(query, "key", distance), from_position)
        scale = self.constant(np.array((3 * width // heads) ** -0.5, np.float32))
        mixed = self.node("MatMul", self.node("Softmax", self.node("Mul", scores, scale)), value)
        joined = self.node("Reshape", self.node("Transpose", mixed, perm=(1, 0, 2)), self.numbers(0, width))
        return self.linear(joined, "attention.output.dense", width, width)


def export_layer(target: Path) -> None:
    graph, width = _DebertaGraph(), deberta.WIDTH
    hidden = graph.normalised(graph.node("Add", "hidden", graph.attention("hidden")), "attention.output", width, 1e-7)
    expanded = graph.node("Gelu", graph.by_token(hidden, "intermediate.dense", width, 4 * width))
    spread = graph.node("Mul", expanded, graph.weight("output.spread", 4 * width))
    reduced = graph.by_token(spread, "output.dense", 4 * width, width)
    output = graph.normalised(graph.node("Add", hidden, reduced), "output", width, 1e-7)
    graph.write(target, {"hidden": ("length", width), output: ("length", width)})


def export_retriever(target: Path) -> None:
    _export(_Graph(), target)


def export_passage_embedder(target: Path) -> None:
    _export(_WholeNumberGraph(), target)


def _export(graph: _Graph, target: Path) -> None:
    hidden = graph.normalised("embedded", "embeddings")
    for number in range(LAYERS):
        hidden = graph.layer(hidden, f"encoder.layer.{number}")
    shapes = {
        "embedded": ("batch", "length", WIDTH),
        "padding": ("batch", 1, 1, "length"),
        hidden: ("batch", "length", WIDTH),
    }
    graph.write(target, shapes)
