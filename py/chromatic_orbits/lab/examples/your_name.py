# A name in orbit
import numpy as np

from chromatic_orbits import System, show

NAME = "Vera Rubin"  # Yours, in the letters A to Z.
WHEN = 6.0

# Each letter, then its five rows of five dots, in base 32.
FONT = """
Aehvhh Buhuhu Cfgggf Duhhhu Evgugv Fvgugg Gfgjhf Hhhvhh Ie444e
J111he Khisih Lggggv Mhrlhh Nhpljh Oehhhe Puhugg Qehlid Ruhuih
Sfge1u Tv4444 Uhhhhe Vhhaa4 Whhlrh Xha4ah Yha444 Zv248v
"""
shapes = {word[0]: word[1:] for word in FONT.split()}
text = f"{NAME.upper()}  " * max(1, round(24 / (len(NAME) + 2)))
dots = [
    (6 * place + column, row)
    for place, letter in enumerate(text)
    for row, digit in enumerate(shapes.get(letter, ""))
    for column in range(5)
    if int(digit, 32) & 16 >> column
]

# Bend the text round the Sun, with many grains to each dot.
rng = np.random.default_rng(1)
cloud = np.repeat(dots, 150, axis=0)
across, down = (cloud + rng.uniform(-0.1, 1.1, cloud.shape)).T
turn = 2 * np.pi / (6 * len(text))
angle = np.pi / 2 - turn * (across - 3 * len(NAME))
r = 1 + 1.3 * turn * (2.5 - down)

# Wind each grain back along its circle. Inner ones go faster.
speed = r**-0.5
angle -= speed / r * WHEN
x, y = r * np.cos(angle), r * np.sin(angle)

system = System(dt=1 / 128)
system.add(m=1)
system.add_dust(x, y, -speed * y / r, speed * x / r)
show(
    system,
    colour_by=np.cos(turn * across),
    reach=1.25,
    pace=1,
    until=WHEN,
)
