# A name in orbit
import numpy as np

from chromatic_orbits import System, show

NAME = "Ada Lovelace"  # Yours, in the letters A to Z.
WHEN = 6.0

# Each letter is five rows of three dots: an octal digit to a row.
FONT = """25755 65656 34443 65556 74647 74644 34553 55755 72227
11152 55655 44447 57755 65555 25552 65644 25573 65655 34216 72222
55557 55552 55775 55255 55222 71247"""
shapes = dict(zip(range(65, 91), FONT.split(), strict=True))
dots = [
    (4 * place + column, row)
    for place, letter in enumerate(NAME.upper())
    for row, digit in enumerate(shapes.get(ord(letter), ""))
    for column in range(3)
    if int(digit) & 4 >> column
]

# Bend the name round the Sun, with many grains to each dot.
rng = np.random.default_rng(1)
cloud = np.repeat(dots, 250, axis=0)
across, down = (cloud + rng.uniform(0, 1, cloud.shape)).T
width = 4 * len(NAME) - 1
turn = min(0.075, 5.8 / width)
angle = np.pi / 2 - turn * (across - width / 2)
r = 1 + 1.1 * turn * (2.5 - down)

# Wind each grain back along its circle. Inner ones go faster.
speed = r**-0.5
angle -= speed / r * WHEN
x, y = r * np.cos(angle), r * np.sin(angle)

system = System(dt=1 / 128)
system.add(m=1)
system.add_dust(x, y, -speed * y / r, speed * x / r)
show(system, colour_by=across, reach=1.25, pace=1, until=WHEN)
