"""Compare the studio's particles with Phaser's, both in the form of traces/README.md."""

import numpy as np

TOLERANCE = 1e-3
COLUMNS = ("x", "y", "scaleX", "scaleY", "angle", "alpha", "tint")


def difference(ours, theirs):
    """The first way in which two results differ, in words, or None."""
    if len(ours["alive"]) != len(theirs["alive"]):
        return f"{len(ours['alive'])} frames, but Phaser has {len(theirs['alive'])}"
    for frame, (our_count, their_count) in enumerate(zip(ours["alive"], theirs["alive"], strict=True)):
        if our_count != their_count:
            return f"frame {frame}: {our_count} alive, but Phaser has {their_count}"
    for our_sample, their_sample in zip(ours["samples"], theirs["samples"], strict=True):
        frame, our_rows, their_rows = (
            their_sample["frame"],
            our_sample["particles"],
            their_sample["particles"],
        )
        if (our_sample["frame"], len(our_rows)) != (frame, len(their_rows)):
            return f"frame {frame}: Phaser's sample has another frame or number of particles"
        close = np.isclose(_numbers(our_rows), _numbers(their_rows), rtol=0, atol=TOLERANCE, equal_nan=True)
        for index, (our_row, their_row) in enumerate(zip(our_rows, their_rows, strict=True)):
            if our_row[-1] != their_row[-1] or not close[index].all():
                return f"frame {frame}, particle {index}: {our_row}, but Phaser has {their_row}"
    return None


def _numbers(rows):
    return np.array([row[: len(COLUMNS)] for row in rows], dtype=float)
