uniform float u_kept;

in vec2 v_uv;

layout(location = 0) out vec4 firstFour;
layout(location = 1) out vec4 fifth;

void main() {
  vec4 four;
  float one;
  readDensity(v_uv, four, one);
  firstFour = four * u_kept;
  fifth = vec4(one * u_kept);
}
