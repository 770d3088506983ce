uniform float u_kept;

in vec2 v_uv;

layout(location = 0) out vec4 firstFour;
layout(location = 1) out vec4 fifth;

void main() {
  Density ink = densityAt(v_uv);
  firstFour = ink.firstFour * u_kept;
  fifth = vec4(ink.fifth * u_kept);
}
