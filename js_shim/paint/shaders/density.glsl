// Ink density, before Fade's factor. Where float32 cannot be blended, it is the sum of a half-float layer that takes new
// strokes and a float32 one that never stalls.
uniform sampler2D u_fresh[2];
uniform sampler2D u_settled[2];

// No struct holds the five: Adreno's drivers work on a struct's members in half precision, where dense ink overflows.
void readDensity(vec2 uv, out vec4 firstFour, out float fifth) {
  firstFour = textureLod(u_fresh[0], uv, 0.0);
  fifth = textureLod(u_fresh[1], uv, 0.0).r;
#ifdef SETTLED
  firstFour += textureLod(u_settled[0], uv, 0.0);
  fifth += textureLod(u_settled[1], uv, 0.0).r;
#endif
}

float total(vec4 firstFour, float fifth) {
  return dot(firstFour, vec4(1.0)) + fifth;
}
