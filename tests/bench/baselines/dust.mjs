// Massless grains in plain JavaScript: typed arrays, one pass, one force sum a step, G = 1.

/** Advance the grains by drift, kick, drift under sources that stand still. */
export function dust({ x, y, vx, vy }, sources, dt, eps2, steps) {
  const { x: sx, y: sy, m } = sources;
  const half = 0.5 * dt;
  for (let step = 0; step < steps; step++) {
    for (let i = 0; i < x.length; i++) {
      const xi = x[i] + half * vx[i];
      const yi = y[i] + half * vy[i];
      let ax = 0;
      let ay = 0;
      for (let j = 0; j < m.length; j++) {
        const dx = sx[j] - xi;
        const dy = sy[j] - yi;
        const r2 = dx * dx + dy * dy + eps2;
        const w = m[j] / (r2 * Math.sqrt(r2));
        ax += w * dx;
        ay += w * dy;
      }
      const ux = vx[i] + dt * ax;
      const uy = vy[i] + dt * ay;
      vx[i] = ux;
      vy[i] = uy;
      x[i] = xi + half * ux;
      y[i] = yi + half * uy;
    }
  }
}
