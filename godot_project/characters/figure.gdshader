// Vertex colours on flat facets. A vertex with no alpha lights itself: eyes, gems, embers.
shader_type spatial;
render_mode specular_disabled;

uniform vec4 glow : source_color = vec4(0.0);
uniform vec4 flash : source_color = vec4(0.0);

// Keeps the shaded side of a figure colourful under any sun.
const float FILL = 0.3;
const vec3 LUMA = vec3(0.3, 0.59, 0.11);

void fragment() {
	vec3 paint = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	// Tints replace lit colour rather than add to it, so that a dark one stays dark.
	// Facets and paint still show through, a little above and below the tint's own lightness.
	float facet = 0.72 + 0.32 * dot(NORMAL, vec3(-0.4, 0.75, 0.53)) + 0.3 * dot(COLOR.rgb, LUMA);
	facet = OUTPUT_IS_SRGB ? facet : pow(facet, 2.2);
	float glowing = glow.a * 0.94;
	vec3 own_light = paint * mix(1.0, FILL, COLOR.a);
	ALBEDO = paint * COLOR.a * 0.92 * (1.0 - glowing) * (1.0 - flash.a);
	EMISSION = mix(mix(own_light, glow.rgb * facet, glowing), flash.rgb * facet, flash.a);
	ROUGHNESS = 1.0;
}
