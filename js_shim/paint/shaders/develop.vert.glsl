// Hands the settings on as varyings: software GL pays as much to read a uniform at each pixel as to read a texture.
uniform vec4 u_inkToGrid;
uniform vec3 u_inks[5];
uniform vec3 u_ground;
uniform float u_glow;
uniform float u_cover;
uniform float u_grain; // A seed; 0 is none.
uniform float u_kept;

out vec4 v_uv; // In the ink, then in the glow's grid.
flat out mat4x3 v_firstFour;
flat out vec4 v_fifthAndGrain;
flat out vec4 v_groundAndKept;
flat out vec4 v_curve; // Glow, stretch, dimming and grain.

void main() {
  vec2 uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
  v_uv = vec4(uv, uv * u_inkToGrid.xy + u_inkToGrid.zw);
  v_firstFour = mat4x3(u_inks[0], u_inks[1], u_inks[2], u_inks[3]);
  v_fifthAndGrain = vec4(u_inks[4], 5.588 * u_grain);
  v_groundAndKept = vec4(u_ground, u_kept);
  // As the picture fills, its lines differ less and less from their surroundings, so the difference is stretched.
  float filled = u_cover / (u_cover + 7.0);
  v_curve = vec4(0.16 * u_glow * (1.0 - 0.8 * filled), 1.9 * filled * filled, 1.0 - 0.3 * filled, u_grain > 0.0 ? 0.07 : 0.0);
}
