// Scraps of shadow that wheel over a swarm, and draw back to its edge for a fight.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

#include "swarm.gdshaderinc"
#include "res://addons/riposte_hud/feedback/shaders/dice.gdshaderinc"

varying float flap;
varying float lit;

void vertex() {
	vec3 luck = dice(float(INSTANCE_ID)) * 0.5 + 0.5;
	float angle = float(INSTANCE_ID) * 2.4 + TIME * (0.25 + luck.x * 0.35);
	float orbit = radius * mix(sqrt(luck.y), 1.04 + luck.y * 0.14, stirred) * (2.0 - presence);
	float height = 0.8 + luck.z * 2.6 + sin(TIME * 1.3 + angle * 3.0) * 0.3 + (1.0 - presence) * 6.0;
	vec3 here = (MODELVIEW_MATRIX * vec4(cos(angle) * orbit, height, sin(angle) * orbit, 1.0)).xyz;
	flap = sin(TIME * 11.0 + luck.x * 40.0);
	lit = step(0.82, luck.x);
	VERTEX = here + vec3(VERTEX.xy * (0.45 + luck.z * 0.3), 0.0);
}

void fragment() {
	vec2 at = UV * 2.0 - 1.0;
	float span = abs(at.x);
	float wing = abs(at.y + span * (0.25 + flap * 0.55) + sin(span * PI) * 0.22) - (1.0 - span) * 0.3;
	ALBEDO = mix(gloom.rgb, witchlight.rgb, lit);
	ALPHA = (1.0 - smoothstep(-0.04, 0.02, mix(wing, length(at) - 0.2, lit))) * presence * 0.9;
}
