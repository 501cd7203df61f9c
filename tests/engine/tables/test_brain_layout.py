"""A stored brain's weights go by the names of its senses and behaviours."""

import numpy as np

from engine.neonoe.minds.data.brain_layout import BrainLayout


def test_weights_follow_their_names_into_longer_lists_in_another_order():
    old = BrainLayout(("rate", "size"), ("age", "gone", "cover"), ("eat", "rest"))
    new = BrainLayout(("size", "new", "rate"), ("cover", "smell", "age"), ("rest", "sing", "eat"))
    rows = np.random.default_rng(0).random((2, old.width), np.float32)
    was, now = old.parts(rows), new.parts(new.converted(rows, old, np.full(3, 7)))
    assert np.array_equal(now.head[:, [2, 0]], was.head) and (now.head[:, 1] == 7).all()
    assert np.array_equal(now.hidden_biases, was.hidden_biases)
    for part in ("uses", "hidden_weights"):
        assert np.array_equal(getattr(now, part)[..., [2, 0]], getattr(was, part)[..., [0, 2]])
        assert not getattr(now, part)[..., 1].any()
    for part in ("output_biases", "output_weights"):
        assert np.array_equal(getattr(now, part)[..., [2, 0]], getattr(was, part))
    assert (now.output_biases[:, 1] < now.output_biases[:, 0]).all()  # singing never beats resting
    assert np.array_equal(now.output_weights[..., 1], now.output_weights[..., 0])
