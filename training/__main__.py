"""Rebuilds what ships in resources/models: python -m training [STEP ...]."""

import random
import sys

import torch

from app.system.paths import bundled
from training.clauses import train_clauses
from training.graphs import export_layer, export_passage_embedder, export_retriever
from training.pairs import refine_pairs, train_pairs
from training.recall import train_recall
from training.record import train_record
from training.sources import differences
from training.topics import train_topics

STEPS = {
    "graph": (export_layer, "layer.onnx"),
    "retriever": (export_retriever, "retriever.onnx"),
    "passages": (export_passage_embedder, "passages.onnx"),
    "topics": (train_topics, "topics.safetensors"),
    "pairs": (train_pairs, "pairs.safetensors"),
    "refine": (refine_pairs, "pairs.safetensors"),
    "clauses": (train_clauses, "clauses.safetensors"),
    "recall": (train_recall, "recall.safetensors"),
    "record": (train_record, "record.safetensors"),
}

if not set(sys.argv[1:]) <= STEPS.keys():
    sys.exit(f"The steps are {', '.join(STEPS)}.")
if faults := differences():
    print(f"{faults[0]} Without the real data as pinned, the judge will not be the one that ships.")
for name in sys.argv[1:] or STEPS:
    print(f"Building {name}", flush=True)
    random.seed(0)
    torch.manual_seed(0)
    build, file = STEPS[name]
    target = bundled("resources") / "models" / file
    build(target)
    target.chmod(0o644)
