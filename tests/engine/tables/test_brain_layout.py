"""A stored brain's weights go by the names of its senses and behaviours."""

import numpy as np

from engine.neonoe.minds.data.brain_layout import BrainLayout


def test_weights_follow_their_names_into_longer_lists_in_another_order():
    old = BrainLayout(("age", "gone", "cover"), ("eat", "rest"))
    new = BrainLayout(("cover", "smell", "age"), ("rest", "sing", "eat"))
    rows = np.random.default_rng(0).random((2, old.width), np.float32)
    was, now = old.parts(rows), new.parts(new.converted(rows, old))
    assert np.array_equal(now.settings, was.settings)
    assert np.array_equal(now.hidden_biases, was.hidden_biases)
    for part in ("uses", "hidden_weights"):
        assert np.array_equal(getattr(now, part)[..., [2, 0]], getattr(was, part)[..., [0, 2]])
        assert not getattr(now, part)[..., 1].any()
    for part in ("action_biases", "action_weights"):
        assert np.array_equal(getattr(now, part)[..., [2, 0]], getattr(was, part))
    assert (now.action_biases[:, 1] < was.action_biases.min()).all()
