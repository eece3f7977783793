"""Embeds prompts and facts with MiniLM, adapted to bring a prompt near the facts that it needs."""

from app.models.adapters import RECALL, RETRIEVER_GRAPH
from app.models.inference import Floats
from app.models.minilm import MiniLM


class Retriever(MiniLM):
    """The MiniLM model with the recall adapter."""

    adapter_file = RECALL
    graph = RETRIEVER_GRAPH
    max_tokens = 96
    tokens_per_batch = 512

    def need(self, prompt_vector: Floats) -> float:
        """Returns the log-odds that this is a prompt that some fact could help with, unlike "yes, go on"."""
        return float(prompt_vector @ self._heads["need.weight"][0] + self._heads["need.bias"][0])

    def query(self, prompt_vectors: Floats) -> Floats:
        """Returns the vectors to search with: the prompts' own, less what all prompts share.

        Otherwise the facts that are a little like any prompt would crowd out the rest.
        """
        return prompt_vectors - self._heads["prompt.mean"]
