// The mean colour and density in each cell of the glow grid, divided by 1 + cover to stay within a half float.
uniform vec4 u_gridToInk; // Scale and offset.
uniform vec2 u_cell;
uniform vec3 u_inks[5];
uniform float u_cover;
uniform float u_kept;

in vec2 v_uv;
out vec4 mean;

const int TAPS = 8;

void main() {
  vec2 middle = v_uv * u_gridToInk.xy + u_gridToInk.zw;
  vec2 cell = u_cell;
  vec4 firstFour, sums = vec4(0.0);
  float fifth, fifthSum = 0.0;
  for (int tap = 0; tap < TAPS; tap++) {
    // No two taps share a row or a column, so a thin upright line is never missed.
    readDensity(middle + cell * ((vec2(tap, tap * 3 % TAPS) + 0.5) / float(TAPS) - 0.5), firstFour, fifth);
    sums += firstFour;
    fifthSum += fifth;
  }
  vec3 light = mat4x3(u_inks[0], u_inks[1], u_inks[2], u_inks[3]) * sums + u_inks[4] * fifthSum;
  mean = min(vec4(light, total(sums, fifthSum)) * u_kept / (float(TAPS) * (1.0 + u_cover)), 6e4);
}
