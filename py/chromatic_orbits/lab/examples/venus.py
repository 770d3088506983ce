# The rose of Venus
# Venus goes round 13 times while the Earth goes round 8, so it
# overtakes us 5 times. Each time it seems to turn back: a loop.
from chromatic_orbits import System, show

system = System(units=("AU", "yr", "Msun"))
system.add(m=1, name="Sun")
system.add_orbit("Sun", a=0.7233, m=2.4e-6, name="Venus")
system.add_orbit("Sun", a=1.0, m=3.0e-6, name="Earth")

year = system.elements("Venus").period
print(f"In 8 of our years, Venus has {8 / year:.3f}.")
print(f"It overtakes us every {365.25 / (1 / year - 1):.0f} days.")

# That is not quite 13, so the rose slowly turns.
# Try Mars, at a = 1.524, with a reach of 2.6.
show(
    system,
    follow="Earth",
    ink=True,
    palette="orchid",
    colour_by=[0, 1, 4],
    reach=1.7,
    pace=1.5,
    exposure=8,
)
