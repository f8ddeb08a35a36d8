"""Stochastic gradient descent, for the models that learn in NumPy."""

from collections.abc import Callable, Mapping

import numpy as np

from ..data.artifacts import Arrays


def descend(
    weights: Arrays, gradients: Callable[[int], Arrays], steps: int, rate: float, decay: Mapping[str, float]
) -> None:
    """Adam with decoupled weight decay (Loshchilov and Hutter, 2019), in place. The rate falls in a line to zero."""
    means = {name: np.zeros_like(values) for name, values in weights.items()}
    squares = {name: np.zeros_like(values) for name, values in weights.items()}
    for step in range(steps):
        pace = rate * (1 - step / steps)
        unbias = (1 - 0.99 ** (step + 1)) ** 0.5 / (1 - 0.9 ** (step + 1))
        for name, gradient in gradients(step).items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.01 * (gradient**2 - squares[name])
            weights[name] *= 1 - pace * decay.get(name, 0.0)
            weights[name] -= pace * unbias * means[name] / (np.sqrt(squares[name]) + 1e-7)
