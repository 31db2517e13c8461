"""The pressure of a hard-disk fluid, against Henderson's equation of state.

usage: python pressure.py [PICTURE]
"""

import math
import sys

import matplotlib.pyplot as plt
import numpy as np

import carom

COUNT = 4000


def measured(fraction: float) -> float:
    """Z = P A / (N kT), at that area fraction."""
    side = math.sqrt(COUNT * math.pi / 4 / fraction)
    world = carom.World(size=(side, side), boundary="periodic")
    carom.scatter(world, COUNT, radius=0.5, mass=1, speed=1)
    world.step(0.1, steps=200)
    meter = carom.Meter()
    world.step(0.1, steps=600, meter=meter)
    assert meter.pressure is not None  # A periodic box with no gravity has one.
    return meter.pressure * side**2 / (COUNT * carom.temperature(world))


def henderson(fraction: float) -> float:
    return (1 + fraction**2 / 8) / (1 - fraction) ** 2


fractions = [0.05, 0.1, 0.2, 0.3, 0.4, 0.5]
results = [measured(fraction) for fraction in fractions]
for fraction, z in zip(fractions, results, strict=True):
    print(f"area fraction {fraction:.2f}: Z {z:.3f}, theory {henderson(fraction):.3f}")

curve = np.linspace(0, 0.55)
plt.plot(curve, [henderson(fraction) for fraction in curve], label="Henderson")
plt.plot(fractions, results, "o", label="carom")
plt.xlabel("area fraction")
plt.ylabel("P A / (N kT)")
plt.legend()
if len(sys.argv) > 1:
    plt.savefig(sys.argv[1])
else:
    plt.show()
