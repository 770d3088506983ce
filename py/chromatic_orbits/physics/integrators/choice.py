"""What "auto" means for a given set of bodies. Nothing else chooses an integrator or a step."""

from math import sqrt
from typing import Final, NamedTuple

import numpy as np

from ...base.errors import InputError
from ...base.language import _
from ...base.portable_math import power_of_two
from ...kernels.gravity.direct import ONE_SPOT2
from ...kernels.gravity.methods import FEW_PULLERS
from ...kernels.gravity.sources import HEAVY_RATIO, MOST_HEAVIES
from ..elements import periapsis_distance
from ..forces import Atmosphere, Drag
from ..hierarchy import relative_to, tides_at
from ..state import State
from ..validation import MOST_PRECISE_PAIRS, MOST_PRECISE_PULLERS, MOST_UNSOFTENED
from .fixed_step import FixedStep
from .own_steps import OwnSteps
from .protocol import Integrator
from .shared_steps import SharedSteps

FEW_PAIRS: Final = 300  # Of which one pulls. Up to here the precise integrator costs little more than Hermite's.
CAREFUL_TURN: Final = 0.01  # Radians a step, for a body that someone may be watching.
CROWD_TURN: Final = 0.04  # Radians a step, for nine in ten of a crowd.
CROWD_RELAXATION: Final = 1 / 25  # Of the tide. A crowd is costly, so there a periapsis may turn five times as far.
DEEPEST_DIVE: Final = 1e-4  # As a part of the present distance.
SAMPLED: Final = 100
SAFE_TURN: Final = 0.5  # Radians a step, in the closest pass that the softening and the radii allow.
LONGEST_FIXED_STEP: Final = 4  # Times the natural one.
# An extra force is called at least once in every dt that was named, and in every three of a natural one.
NAMED_STEPS, NATURAL_STEPS = 4, 14


class Plan(NamedTuple):
    integrator: str
    substeps: int = 1  # Of leapfrog, in each dt.
    dt: float | None = None  # If it is known yet.


def plan_for(state: State) -> Plan:
    options, pullers = state.options, state.pullers()
    outer_pairs = pullers * (len(state.table) - pullers)
    if options.integrator == "precise" and (pullers > MOST_PRECISE_PULLERS or outer_pairs > MOST_PRECISE_PAIRS):
        raise InputError(
            _(
                "The precise integrator follows at most {most_pullers} bodies that pull, and "
                "{most_pairs:,} pairs of those with others; here are {pullers:,} and {outer_pairs:,}. "
                'Use integrator "auto".'
            ).format(
                most_pullers=MOST_PRECISE_PULLERS,
                most_pairs=MOST_PRECISE_PAIRS,
                pullers=pullers,
                outer_pairs=outer_pairs,
            )
        )
    if options.integrator != "auto" or options.clamp:
        return Plan("leapfrog" if options.clamp else options.integrator, 1, options.dt)
    if pullers > FEW_PULLERS and options.softening and (plan := _fixed_plan(state, options.softening)):
        return plan
    few = state.has_forces or pullers * (pullers - 1) // 2 + outer_pairs <= FEW_PAIRS
    return Plan("precise" if few else "hermite", 1, options.dt)


def integrator_for(state: State, plan: Plan, direction: float) -> Integrator:
    if plan.integrator == "leapfrog":
        return FixedStep(state, plan.substeps)
    if needs_softening(state):
        raise InputError(
            _(
                "{pullers:,} bodies pull, and with no softening at most {most:,} can be followed "
                "through their close passes. Set a softening, give light bodies pulls=False, or name "
                'integrator="hermite" (right, but slow) or "leapfrog" (fast, but wrong in close passes).'
            ).format(pullers=state.pullers(), most=MOST_UNSOFTENED)
        )
    if plan.integrator == "hermite" and state.has_forces:
        raise InputError(_('integrator "hermite" follows gravity alone. For other forces, use "auto".'))
    if plan.integrator == "hermite" and len(state.table):
        return OwnSteps(state, direction)
    if state.extra_force:  # Nothing tells when it will next change, so it must be asked often.
        longest = NAMED_STEPS * plan.dt if plan.dt else NATURAL_STEPS * natural_step(state, plan.integrator)
        return SharedSteps(state, direction, longest)
    return SharedSteps(state, direction, _longest_under_forces(state))


def needs_softening(state: State) -> bool:
    options = state.options
    chosen = options.integrator != "auto" or options.clamp or options.softening
    return not chosen and state.pullers() > MOST_UNSOFTENED


def softening_for(state: State) -> float:
    """About the least with which a crowd can take a fixed step: a power of two, from a tenth of its spacing up."""
    sample = state.table.motion[: state.options.dimensions, _sampled(len(state.table))]
    widths = np.sort(sample, axis=1)[:, 3 * SAMPLED // 4] - np.sort(sample, axis=1)[:, SAMPLED // 4]
    softening = power_of_two(0.1 * (float(widths.max()) or 1.0) / sqrt(len(state.table)))
    while softening < 1e50 and ((plan := _fixed_plan(state, softening)) is None or plan.substeps > 1):
        if plan and state.options.dt and softening > widths.max():
            break  # It is the named step that is too long.
        softening *= 2
    return softening


def natural_step(state: State, integrator: str, softening: float | None = None) -> float:
    """A step for a scene that names none. It is a power of two, so that times add exactly."""
    bodies, options, position = state.bodies, state.options, state.table.motion[:3]
    near, softening = options.clamp[0] if options.clamp else 0.0, softening or options.softening
    eps2 = softening * softening + near * near
    watched = list(range(bodies.count))
    crowds = [state.dust.sample(SAMPLED)] if state.dust else []
    if len(watched) > FEW_PULLERS:
        heaviest = np.argsort(-bodies.gm, kind="stable")
        least = max(2 * bodies.gm[heaviest[MOST_HEAVIES]], HEAVY_RATIO * bodies.gm[heaviest[len(heaviest) // 2]])
        watched = [row for row in heaviest[:MOST_HEAVIES].tolist() if bodies.gm[row] > least]
        crowds.append(position[:, _sampled(bodies.count)])
    tides = tides_at(bodies, position[:, watched], eps2)
    if options.clamp:
        tides += [gm / (near * near * near) for gm in bodies.gm[watched].tolist()]
    elif integrator == "leapfrog" or state.pullers() > FEW_PULLERS:
        tides += [_tide_at_periapsis(state, row, eps2) for row in watched]
    rates2 = [tide / (CAREFUL_TURN * CAREFUL_TURN) for tide in tides]
    rates2 += [sorted(tides_at(bodies, each, eps2))[SAMPLED * 9 // 10] / (CROWD_TURN * CROWD_TURN) for each in crowds]
    rate2 = max(rates2, default=0.0)
    return power_of_two(1 / sqrt(rate2) if 0 < rate2 < 1e300 else CAREFUL_TURN)


def _fixed_plan(state: State, softening: float) -> Plan | None:
    """Leapfrog, at a step that resolves the closest possible pass, unless steps of the bodies' own would cost less."""
    bodies, options = state.bodies, state.options
    closest2 = softening * softening + (bodies.radius * bodies.radius if options.collisions != "none" else 0.0)
    with np.errstate(over="ignore"):
        safe = SAFE_TURN / sqrt(float((bodies.gm / (closest2 * np.sqrt(closest2) + 1e-300)).max()) + 1e-300)
    natural = natural_step(state, "leapfrog", softening)
    dt, longest = options.dt or natural, min(safe, LONGEST_FIXED_STEP * natural)
    if dt <= longest:
        return Plan("leapfrog", 1, dt)
    if natural > safe * max(8, state.pullers() // 200) or dt > longest * (1 << 24):
        return None
    return Plan("leapfrog", round(1 / power_of_two(longest / dt)), dt)


def _longest_under_forces(state: State) -> float:
    """Where gravity does not limit a step, this keeps it from jumping over a drag's decay or an atmosphere."""
    longest, motion = 1e60, state.table.motion
    for force in state.forces:
        if isinstance(force, Drag):
            longest = min(longest, 1 / force.rate)
        elif isinstance(force, Atmosphere) and not state.table["gm"][row := state.row_of(force.body)]:
            speed = float(np.abs(motion[3:] - motion[3:, [row]]).max())
            longest = min(longest, force.scale_height / speed) if speed else longest
    return longest


def _sampled(count: int) -> np.ndarray:
    return np.arange(SAMPLED, dtype=np.int64) * count // SAMPLED


def _tide_at_periapsis(state: State, row: int, eps2: float) -> float:
    bodies, primary = state.bodies, state.hierarchy.primary_of(row)
    if primary is None:
        return 0.0
    mu, motion = relative_to(
        state.hierarchy.centre([primary]), bodies.gm[row], bodies.share[row], state.table.motion[:, row]
    )
    x, y, z = motion[:3].tolist()
    now, crowded = sqrt(x * x + y * y + z * z), bodies.count > FEW_PULLERS
    distance = max(periapsis_distance(float(mu), motion), float(bodies.radius[row] + bodies.radius[primary]))
    if crowded and bodies.gm[primary] < HEAVY_RATIO * bodies.gm[row]:
        return 0.0  # In a crowd, a dive at a neighbour of like mass seldom comes to pass.
    if distance < DEEPEST_DIVE * now:
        return 0.0  # No step would do for a straight fall.
    r2 = distance * distance + eps2
    return float(mu) / (r2 * sqrt(r2)) * (CROWD_RELAXATION if crowded else 1.0) if r2 > ONE_SPOT2 else 0.0
