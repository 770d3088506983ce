in vec4 v_stroke;
flat in vec4 v_ink;

layout(location = 0) out vec4 firstFour;
layout(location = 1) out vec4 fifth;

const float HALO_DENSITY = 0.11;

void main() {
  float across = abs(v_stroke.x), core = v_stroke.y, halo = v_stroke.z;
  // The core seen through a soft pixel. One thinner than a pixel keeps its total ink and only grows fainter.
  vec2 edges = smoothstep(-0.9, 0.9, vec2(across + core, across - core));
  float fall = max(0.0, 1.0 - across / halo);
  float density = v_stroke.w * (edges.x - edges.y + HALO_DENSITY * 3.4 * core / halo * fall * fall);
  firstFour = v_ink * density;
  fifth = vec4(density - dot(firstFour, vec4(1.0)));
}
