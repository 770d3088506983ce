// Ink density, before Fade's factor. Where float32 cannot be blended, it is the sum of a half-float layer that takes new
// strokes and a float32 one that never stalls.
uniform sampler2D u_fresh[2];
uniform sampler2D u_settled[2];

struct Density {
  vec4 firstFour;
  float fifth;
};

Density densityAt(vec2 uv) {
  Density ink = Density(textureLod(u_fresh[0], uv, 0.0), textureLod(u_fresh[1], uv, 0.0).r);
#ifdef SETTLED
  ink.firstFour += textureLod(u_settled[0], uv, 0.0);
  ink.fifth += textureLod(u_settled[1], uv, 0.0).r;
#endif
  return ink;
}

float total(Density ink) {
  return dot(ink.firstFour, vec4(1.0)) + ink.fifth;
}

vec3 tinted(Density ink, mat4x3 firstFour, vec3 fifth) {
  return firstFour * ink.firstFour + fifth * ink.fifth;
}
