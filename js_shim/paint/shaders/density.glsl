// Ink density is the sum of a half-float layer, which every device can blend into, and a float32 one, which never stalls.
uniform sampler2D u_fresh[2];
uniform sampler2D u_settled[2];
uniform float u_kept; // What Fade has left of both since the last fold.

struct Density {
  vec4 firstFour;
  float fifth;
};

Density densityAt(vec2 uv) {
  vec4 firstFour = textureLod(u_fresh[0], uv, 0.0);
  float fifth = textureLod(u_fresh[1], uv, 0.0).r;
#ifdef SETTLED
  firstFour += textureLod(u_settled[0], uv, 0.0);
  fifth += textureLod(u_settled[1], uv, 0.0).r;
#endif
  return Density(firstFour * u_kept, fifth * u_kept);
}

float total(Density ink) {
  return dot(ink.firstFour, vec4(1.0)) + ink.fifth;
}

uniform vec3 u_inks[5];

vec3 tinted(Density ink) {
  return mat4x3(u_inks[0], u_inks[1], u_inks[2], u_inks[3]) * ink.firstFour + u_inks[4] * ink.fifth;
}
