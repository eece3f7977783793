"""What the vector index finds, whatever shape its graph has taken."""

import numpy as np

from app.domain.recall import Space
from app.store.index import ChromaIndex


def directions(count, seed):
    vectors = np.random.default_rng(seed).normal(size=(count, 384)).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_a_crowd_of_nearly_equal_facts_hides_no_other_from_a_prompt(home):
    index, centre, loners = ChromaIndex(home / "index"), directions(1, 0), directions(20, 1)
    crowd, names = [f"crowd {n}" for n in range(1500)], [f"loner {n}" for n in range(20)]
    prompts = loners / 3 + centre / 10 + directions(20, 3)

    def nearest():
        return [next(iter(index.relevant("facts", prompt, 30))) for prompt in prompts]

    index.add("facts", Space.RECALL, crowd, centre + directions(1500, 2) / 2)
    assert set(nearest()) <= set(crowd)
    index.add("facts", Space.RECALL, names, loners + centre / 3)
    assert nearest() == names
    index.keep_only("facts", Space.RECALL, crowd)
    assert set(nearest()) <= set(crowd)


def test_a_refilled_collection_finds_the_true_neighbours(home):
    index = ChromaIndex(home / "index")
    for fill, count in enumerate((900, 60, 164)):
        names, spread = [f"{fill} {n}" for n in range(count)], np.random.default_rng(fill).normal(size=(count, 8))
        vectors = spread.astype(np.float32) @ directions(8, fill) + 2 * directions(1, 100 + fill)
        assert index.keep_only("topic", Space.TOPICS, names) == names
        index.add("topic", Space.TOPICS, names, vectors)

    found = index.neighbours("topic", names, vectors, 3)

    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    nearest = (unit @ unit.T - np.eye(count)).argmax(axis=1)
    assert [name for name, other in zip(names, nearest, strict=True) if names[other] not in found[name]] == []
