// Density to colour. Light is squared sRGB, which is close enough to linear and far cheaper.
// PAPER and TRANSPARENT are compiled in, since software GL runs both sides of a branch.
uniform sampler2D u_grid; // The glow's light, and the square root of the local exposure.

in vec4 v_uv;
flat in mat4x3 v_firstFour;
flat in vec4 v_fifthAndGrain;
flat in vec4 v_groundAndKept;
flat in vec4 v_curve;
out vec4 colour;

void main() {
  vec4 around = textureLod(u_grid, v_uv.zw, 0.0);
  vec4 firstFour;
  float fifth;
  readDensity(v_uv.xy, firstFour, fifth);
  float gain = around.a * around.a * v_groundAndKept.w;
  firstFour *= gain;
  fifth *= gain;
  float level = total(firstFour, fifth);
#ifndef PAPER
  float mean = 1.3 * max(around.r, max(around.g, around.b)) + 1e-9;
  level *= pow(clamp(level / mean, 1e-3, 1.5), v_curve.y) * v_curve.z;
#endif
  // Cubed shares let the leading ink win, so crossings stay saturated instead of averaging to grey.
  vec4 shares = firstFour * firstFour * firstFour;
  float fifthShare = fifth * fifth * fifth;
  vec3 hue = (v_firstFour * shares + v_fifthAndGrain.rgb * fifthShare) * (1.0 / (total(shares, fifthShare) + 1e-18));
  // A toe deepens the darks between the lines.
  float lit = level * (0.375 + 0.875 * level / (level + 0.35));
  vec3 glow = around.rgb * v_curve.x;
  vec3 ground = v_groundAndKept.rgb;

#ifdef PAPER
  vec3 passed = exp(-hue * (1.3 * lit / (1.0 + 0.42 * lit)) - 0.3 * glow); // Here the inks are what each absorbs.
  float least = min(passed.r, min(passed.g, passed.b));
  vec4 alone = vec4(passed - least, 1.0 - least);
  vec3 shown = ground * passed;
#else
  float spill = 0.055 * level * level / (1.0 + 0.12 * level); // Overlaps bloom toward white.
  vec3 light = 1.0 - exp(-(hue * (lit / (1.0 + 0.12 * lit)) + spill + glow));
  vec4 alone = sqrt(vec4(light, max(light.r, max(light.g, light.b))));
  vec3 shown = sqrt(mix(ground * ground, vec3(1.0), light));
#endif

#ifdef TRANSPARENT
  colour = alone;
#else
  // Grain lives in the ink, so bare ground stays exactly its colour. The smaller term hides banding in the glow.
  float noise = fract(52.98292 * fract(dot(gl_FragCoord.xy + v_fifthAndGrain.w, vec2(0.06711056, 0.00583715)))) - 0.5;
  vec3 added = shown - ground;
  colour = vec4(shown + noise * (clamp(added, -0.004, 0.004) + added * v_curve.w), 1.0);
#endif
}
