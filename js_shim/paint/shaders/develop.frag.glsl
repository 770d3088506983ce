// Density to colour. Light is squared sRGB, which is close enough to linear and far cheaper.
uniform sampler2D u_grid; // The glow's light, and the square root of the local exposure.
uniform vec4 u_inkToGrid;
uniform vec3 u_ground;
uniform float u_glow;
uniform float u_cover;
uniform float u_grain; // A seed; 0 is none.
uniform bool u_paper;
uniform bool u_transparent;

in vec2 v_uv;
out vec4 colour;

void main() {
  vec4 around = textureLod(u_grid, v_uv * u_inkToGrid.xy + u_inkToGrid.zw, 0.0);
  if (around.r + around.g + around.b == 0.0) {
    colour = u_transparent ? vec4(0.0) : vec4(u_ground, 1.0);
    return;
  }
  Density ink = densityAt(v_uv);
  float gain = around.a * around.a;
  float level = total(ink) * gain;
  // As a sheet fills, its lines differ less and less from their surroundings, so the difference is stretched.
  float filled = u_cover / (u_cover + 7.0);
  if (!u_paper) {
    float mean = 1.3 * max(around.r, max(around.g, around.b));
    level *= pow(clamp(level / mean, 1e-3, 1.5), 1.9 * filled * filled) * (1.0 - 0.3 * filled);
  }
  // Cubed shares let the leading ink win, so crossings stay saturated instead of averaging to grey.
  ink = Density(ink.firstFour * gain, ink.fifth * gain);
  Density shares = Density(ink.firstFour * ink.firstFour * ink.firstFour, ink.fifth * ink.fifth * ink.fifth);
  vec3 hue = tinted(shares) / (total(shares) + 1e-18);
  // A toe deepens the darks between the lines, and overlaps past about two passes spill toward white.
  float lit = level * (0.3 + 0.7 * level / (level + 0.35)) * 1.25;
  vec3 glow = around.rgb * (0.16 * u_glow * (1.0 - 0.8 * filled));

  vec3 shown;
  if (u_paper) {
    shown = exp(-hue * (1.5 * lit / (1.0 + 0.35 * lit)) - 0.3 * glow); // Here the inks are what each absorbs.
  } else {
    float spill = 0.055 * level * level / (1.0 + 0.12 * level);
    shown = 1.0 - exp(-(hue * (lit / (1.0 + 0.12 * lit)) + spill + glow));
  }

  float noise = fract(52.98292 * fract(dot(gl_FragCoord.xy + 5.588 * u_grain, vec2(0.06711056, 0.00583715)))) - 0.5;
  if (u_transparent) {
    shown = u_paper ? shown : sqrt(shown);
    float least = min(shown.r, min(shown.g, shown.b));
    colour = u_paper ? vec4(shown - least, 1.0 - least) : vec4(shown, max(shown.r, max(shown.g, shown.b)));
  } else {
    vec3 ground2 = u_ground * u_ground;
    shown = u_paper ? u_ground * shown : sqrt(ground2 + (1.0 - ground2) * shown);
    // Grain lives in the light, so bare ground stays exactly its colour. The smaller term hides banding in the glow.
    vec3 light = shown - u_ground;
    colour = vec4(shown + noise * (clamp(light, -0.004, 0.004) + light * (u_grain > 0.0 ? 0.07 : 0.0)), 1.0);
  }
}
