flat in vec4 v_firstFour;
flat in vec4 v_dot;

layout(location = 0) out vec4 firstFour;
layout(location = 1) out vec4 fifth;

void main() {
  vec2 offset = (gl_FragCoord.xy - v_dot.xy) / v_dot.z;
  float fall = max(0.0, 1.0 - dot(offset, offset));
  firstFour = v_firstFour * fall;
  fifth = vec4(v_dot.w * fall);
}
