"""What "auto" means for a given set of bodies: the integrator, the step, and the cushion on close passes."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Final

import numpy as np

from ...base.errors import InputError
from ...base.portable_math import power_of_two
from ...kernels.bodies import Bodies
from ...kernels.gravity.direct import ONE_SPOT2
from ...kernels.gravity.methods import FEW_PULLERS
from ...kernels.gravity.sources import HEAVY_RATIO, MOST_HEAVIES
from ..collisions import RULES
from ..dust import Dust
from ..elements import periapsis_distance
from ..hierarchy import primary_row, relative_motion, tides_at
from ..options import Options
from ..state import State
from ..validation import MOST_PRECISE_PAIRS, MOST_PRECISE_PULLERS
from .fixed_step import FixedStep
from .leapfrog import Stepper
from .protocol import Integrator
from .taylor import Taylor

FEW_PAIRS: Final = 100_000  # Bodies that pull × those that do not. Past this, one precise step takes over 30 ms.
CUSHION_TURN: Final = 0.2  # Radians a step. Orbits tighter than this, which leapfrog would spoil, are cushioned.
CAREFUL_TURN: Final = 0.01  # Radians a step, for a body that someone may be watching.
CROWD_TURN: Final = 0.04  # Radians a step, for nine in ten of a crowd.
CROWD_RELAXATION: Final = 1 / 25  # Of the tide. A crowd is costly, so there a periapsis may turn five times as far.
DEEPEST_DIVE: Final = 1e-4  # As a part of the present distance.
SAMPLED: Final = 100


@dataclass(frozen=True)
class Plan:
    precise: bool
    wary: bool = False  # Leapfrog, until a pass comes that its step cannot resolve.
    cushioned: bool = False


def plan_for(bodies: Bodies, options: Options) -> Plan:
    pullers = int(np.count_nonzero(bodies.gm))
    outer_pairs = pullers * (len(bodies.gm) - pullers)
    if options.integrator == "precise":
        if pullers > MOST_PRECISE_PULLERS or outer_pairs > MOST_PRECISE_PAIRS:
            raise InputError(
                f"The precise integrator follows at most {MOST_PRECISE_PULLERS} bodies that pull, and "
                f"{MOST_PRECISE_PAIRS:,} pairs of those with others; here are {pullers:,} and {outer_pairs:,}. "
                'Use integrator "auto".'
            )
        return Plan(precise=True)
    if options.integrator == "leapfrog" or options.clamp:
        return Plan(precise=False)
    if pullers <= FEW_PULLERS and outer_pairs <= FEW_PAIRS:
        return Plan(precise=options.dt is None, wary=options.dt is not None)
    return Plan(precise=False, cushioned=options.softening == 0 and options.gravity != "direct")


def integrator_for(state: State, plan: Plan, stepper: Callable[[], Stepper]) -> Integrator:
    if plan.precise:
        return Taylor(state.table, state.options.softening, RULES[state.options.collisions], state.t)
    return FixedStep(state, stepper(), plan.wary)


def cushion_for(dt: float) -> float:
    """See `Law.cushion`: an orbit at the core's edge turns by CUSHION_TURN in a step."""
    return dt * dt / (CUSHION_TURN * CUSHION_TURN)


def natural_step(bodies: Bodies, dust: Dust, options: Options, plan: Plan) -> float:
    """A step for a scene that names none. It is a power of two, so that times add exactly."""
    near = options.clamp[0] if options.clamp else 0.0
    eps2 = options.softening * options.softening + near * near
    watched = list(range(len(bodies.x)))
    crowds = [(dust.x, dust.y)] if dust else []
    if len(watched) > FEW_PULLERS:
        heaviest = np.argsort(-bodies.gm, kind="stable")
        least = max(2 * bodies.gm[heaviest[MOST_HEAVIES]], HEAVY_RATIO * bodies.gm[heaviest[len(heaviest) // 2]])
        watched = [row for row in heaviest[:MOST_HEAVIES].tolist() if bodies.gm[row] > least]
        crowds.append((bodies.x, bodies.y))
    tides = tides_at(bodies, bodies.x[watched], bodies.y[watched], eps2)
    if options.clamp:
        tides += [gm / (near * near * near) for gm in bodies.gm[watched].tolist()]
    elif not plan.precise:
        tides += [_tide_at_periapsis(bodies, row, eps2) for row in watched]
    rates2 = [tide / (CAREFUL_TURN * CAREFUL_TURN) for tide in tides]
    for x, y in crowds:
        sampled = np.arange(SAMPLED, dtype=np.int64) * len(x) // SAMPLED
        rates2.append(
            sorted(tides_at(bodies, x[sampled], y[sampled], eps2))[SAMPLED * 9 // 10] / (CROWD_TURN * CROWD_TURN)
        )
    rate2 = max(rates2, default=0.0)
    return power_of_two(1 / sqrt(rate2) if 0 < rate2 < 1e300 else CAREFUL_TURN)


def _tide_at_periapsis(bodies: Bodies, row: int, eps2: float) -> float:
    primary = primary_row(bodies, row)
    if primary is None:
        return 0.0
    mu, x, y, vx, vy = relative_motion(bodies, row, primary)
    now, crowded = sqrt(x * x + y * y), len(bodies.x) > FEW_PULLERS
    distance = max(periapsis_distance(mu, x, y, vx, vy), float(bodies.radius[row] + bodies.radius[primary]))
    if crowded and bodies.gm[primary] < HEAVY_RATIO * bodies.gm[row]:
        return 0.0  # In a crowd, a dive at a neighbour of like mass seldom comes to pass.
    if distance < DEEPEST_DIVE * now:
        return 0.0  # No step would do for a straight fall.
    r2 = distance * distance + eps2
    return mu / (r2 * sqrt(r2)) * (CROWD_RELAXATION if crowded else 1.0) if r2 > ONE_SPOT2 else 0.0
