// Specks whose whole flight follows from `progress`, so they pause and slow with the fight.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

uniform int shape : hint_enum("Shard", "Mote", "Drop", "Cross") = 0;
uniform vec4 color : source_color = vec4(1.0);
uniform vec4 core : source_color = vec4(1.0);
uniform float size = 0.1;
// Length along the flight, in sizes.
uniform float stretch = 1.0;
// Half the box in which specks start.
uniform vec3 scatter;
// Metres flown outward, and metres flown together.
uniform vec3 burst;
uniform vec3 drift;
uniform float fall;
// Above 1, specks start fast and slow down.
uniform float drag = 1.0;
// The share of the time over which specks set out. At 1 they keep coming.
uniform float stagger : hint_range(0.0, 1.0);
uniform bool homing;

group_uniforms driven;
uniform float progress = 0.4;
uniform float seed;
uniform vec3 goal;

#include "dice.gdshaderinc"

vec3 flight(float id, float life) {
	vec3 start = dice(id) * scatter;
	vec3 outward = normalize(dice(id + 0.37)) * (0.8 + dice(id + 0.71).x * 0.25);
	float flown = 1.0 - pow(1.0 - life, drag);
	vec3 at = start + (outward * burst + drift) * flown - vec3(0.0, fall * life * life, 0.0);
	return homing ? mix(at, goal, life * life) : at;
}

void vertex() {
	float id = float(INSTANCE_ID) + seed;
	float delay = fract(id * 0.618) * stagger;
	float life = stagger < 1.0 ? (progress - delay) / (1.0 - stagger) : fract(progress + delay);
	life = clamp(life, 0.0, 0.99);
	vec3 here = (MODELVIEW_MATRIX * vec4(flight(id, life), 1.0)).xyz;
	vec3 before = (MODELVIEW_MATRIX * vec4(flight(id, life - 0.05), 1.0)).xyz;
	vec2 ahead = shape == 3 ? vec2(0.0, 1.0) : normalize(here.xy - before.xy + vec2(0.0, 1e-5));
	float grown = smoothstep(0.0, 0.04, life) * (1.0 - smoothstep(homing ? 0.85 : 0.5, 0.99, life));
	vec2 corner = ahead * VERTEX.y * stretch + vec2(ahead.y, -ahead.x) * VERTEX.x;
	VERTEX = here + vec3(corner * size * grown * (1.0 + dice(id + 0.13).y * 0.35), 0.0);
}

void fragment() {
	vec2 at = UV * 2.0 - 1.0;
	float edge = abs(at.x) + abs(at.y);
	if (shape == 1) {
		edge = length(at);
	} else if (shape == 2) {
		edge = length(vec2(at.x / (0.7 - at.y * 0.45), at.y));
	} else if (shape == 3) {
		edge = max(min(abs(at.x), abs(at.y)) * 2.8, max(abs(at.x), abs(at.y)));
	}
	vec4 paint = mix(core, color, smoothstep(0.25, 0.65, edge));
	ALBEDO = paint.rgb;
	ALPHA = paint.a * (1.0 - smoothstep(0.85, 1.0, edge));
}
