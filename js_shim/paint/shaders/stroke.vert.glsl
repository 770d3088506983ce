// One quad a segment, read from a texture: on software GL that is several times faster than instancing.
// Neighbouring quads share an edge exactly, so each pixel of a stroke is painted once.
uniform sampler2D u_segments;
uniform mat2 u_copy;
uniform vec2 u_centre;
uniform vec2 u_pxToClip;
uniform float u_pxPerWorld;
uniform float u_pen;
uniform float u_gain;

out vec4 v_stroke; // Distance from the middle, half the core's width and half the halo's, in pixels; then weight.
flat out vec4 v_ink; // Which of the first four inks. None means the fifth.

const float HALO = 3.4;

void main() {
  int segment = gl_VertexID >> 2;
  int end = (gl_VertexID >> 1) & 1;
  float side = float(gl_VertexID & 1) * 2.0 - 1.0;
  ivec2 at = ivec2(segment % SEGMENTS_PER_ROW * 3, segment / SEGMENTS_PER_ROW);
  vec4 point = texelFetch(u_segments, at + ivec2(end, 0), 0);
  vec4 paint = texelFetch(u_segments, at + ivec2(2, 0), 0);

  float size = max(length(point.zw), 1e-9);
  float core = size * u_pen * u_pxPerWorld;
  float halo = max(core * HALO, core + 1.0);
  vec2 px = (u_copy * point.xy - u_centre) * u_pxPerWorld + u_copy * point.zw * (side * halo / size);
  gl_Position = vec4(px * u_pxToClip, 0.0, 1.0);
  v_stroke = vec4(side * halo, core, halo, (end == 0 ? paint.x : paint.y) * u_gain);
  v_ink = vec4(equal(vec4(paint.z), vec4(0.0, 1.0, 2.0, 3.0)));
}
