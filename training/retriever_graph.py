"""Writes the graphs of the MiniLM encoder. They hold no weights; the app hands those over when it loads one."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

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

    def weight(self, name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        tensor = TensorProto(name=name, dims=shape, data_type=kind, data_location=TensorProto.EXTERNAL)
        tensor.external_data.add(key="location", value="given-at-load")
        self.constants.append(tensor)
        return name

    def linear(self, values: str, name: str, inputs: int = WIDTH, outputs: int = WIDTH) -> str:
        product = self.node("MatMul", values, self.weight(f"{name}.weight", inputs, outputs))
        return self.node("Add", product, self.weight(f"{name}.bias", outputs))

    def normalised(self, values: str, name: str) -> str:
        scale, shift = (self.weight(f"{name}.LayerNorm.{part}", WIDTH) for part in ("weight", "bias"))
        return self.node("LayerNormalization", values, scale, shift, epsilon=1e-12)

    def layer(self, hidden: str, name: str) -> str:
        split, joined = self.constant(np.array([0, 0, HEADS, -1])), self.constant(np.array([0, 0, WIDTH]))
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
    *inputs, output = (helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in shapes.items())
    body = helper.make_graph(graph.nodes, "retriever", inputs, [output], graph.constants)
    operators = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)]
    model = helper.make_model(body, opset_imports=operators, ir_version=9)
    target.write_bytes(model.SerializeToString())
