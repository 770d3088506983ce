# The Hilda triangle
# These asteroids go round three times to Jupiter's two, so they
# are far from the Sun only when Jupiter is far from them.
import numpy as np

from chromatic_orbits import System, show

LAPS = 3 / 2  # Try 2 / 1, 4 / 3, or a number in no simple ratio.

system = System()
system.add(m=1, name="Sun")
system.add_orbit("Sun", a=1, m=1e-3, name="Jupiter")

# All start at their nearest to the Sun, in line with Jupiter.
e = np.linspace(0.1, 0.3, 15)
system.add_orbit("Sun", a=LAPS ** (-2 / 3), e=e)

# Each path is an ellipse. The triangle is there only for a
# camera that turns with Jupiter: delete `follow` and see.
show(
    system,
    follow=("Sun", "Jupiter"),
    ink=True,
    palette="lagoon",
    colour_by=np.r_[0.1, 0.1, e],
    reach=1.05,
    pace=5,
)
