// A dot of ink, in a mix of two neighbouring inks.
layout(location = 0) in float a_x;
layout(location = 1) in float a_y;
layout(location = 2) in float a_tint;

uniform vec2 u_place[3];
uniform vec2 u_centre;
uniform vec2 u_pxToClip;
uniform float u_pxPerWorld;
uniform float u_pen;
uniform float u_gain;
uniform float u_radius;
uniform float u_weight;

flat out vec4 v_firstFour;
flat out vec4 v_dot; // Its middle and its radius, in pixels; then the fifth ink.

void main() {
  vec2 clip = (u_place[0] * a_x + u_place[1] * a_y + u_place[2] - u_centre) * u_pxPerWorld * u_pxToClip;
  float wanted = u_radius * u_pen * u_pxPerWorld;
  // A smaller dot would twinkle as it crossed pixels, so it keeps its total ink and only grows fainter.
  float radius = max(wanted, 1.0);
  float density = u_weight * u_gain * wanted * wanted / (radius * radius);
  gl_Position = vec4(clip, 0.0, 1.0);
  gl_PointSize = 2.0 * radius;
  v_firstFour = density * max(1.0 - abs(4.0 * a_tint - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
  v_dot = vec4((clip + 1.0) / abs(u_pxToClip), radius, density * max(4.0 * a_tint - 3.0, 0.0));
}
