// One direction of the glow's blur. The last also works out the exposure of each neighbourhood.
uniform sampler2D u_grid;
uniform vec2 u_step;
uniform bool u_last;
uniform float u_cover;
uniform float u_exposure;

in vec2 v_uv;
out vec4 blurred;

// A Gaussian of 2.6 cells, two texels to each linear tap.
const vec4 OFFSETS = vec4(1.445, 3.374, 5.305, 7.25);
const vec4 WEIGHTS = vec4(0.2571, 0.1258, 0.0347, 0.0055);

void main() {
  vec4 sum = textureLod(u_grid, v_uv, 0.0) * 0.1538;
  for (int tap = 0; tap < 4; tap++) {
    vec2 offset = u_step * OFFSETS[tap];
    sum += (textureLod(u_grid, v_uv + offset, 0.0) + textureLod(u_grid, v_uv - offset, 0.0)) * WEIGHTS[tap];
  }
  if (u_last) {
    // Like an eye, adapt partly to the whole picture and partly to the neighbourhood. A long exposure then keeps its
    // darks and its detail, and a new stroke on empty sky still shows.
    sum *= 1.0 + u_cover;
    float gain = 2.3 * u_exposure / (1.0 + 2.5 * pow(max(sum.a, 1e-6), 0.42) * pow(max(u_cover, 1e-6), 0.62));
    sum = vec4(sum.rgb * gain, sqrt(gain));
  }
  blurred = sum;
}
