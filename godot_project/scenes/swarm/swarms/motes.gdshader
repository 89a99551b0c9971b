// Motes that rise without end, from a nexus or a shrine.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

uniform vec4 color : source_color = vec4(1.0);
uniform vec4 core : source_color = vec4(1.0);
uniform float size = 0.16;
// How far to each side they start, and how high they rise.
uniform vec3 reach = vec3(1.0);

#include "res://addons/riposte_hud/feedback/shaders/dice.gdshaderinc"

void vertex() {
	vec3 luck = dice(float(INSTANCE_ID));
	float life = fract(TIME * (0.3 + luck.y * 0.1) + float(INSTANCE_ID) * 0.618);
	vec3 here = (MODELVIEW_MATRIX * vec4(vec3(luck.x, life, luck.z) * reach, 1.0)).xyz;
	VERTEX = here + vec3(VERTEX.xy * size * sin(life * PI), 0.0);
}

void fragment() {
	float edge = length(UV * 2.0 - 1.0);
	ALBEDO = mix(core.rgb, color.rgb, smoothstep(0.2, 0.6, edge));
	ALPHA = 1.0 - smoothstep(0.7, 1.0, edge);
}
