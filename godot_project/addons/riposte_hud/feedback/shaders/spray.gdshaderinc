// What spray_2d and spray_3d share.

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

float life_of(float id) {
	float delay = fract(id * 0.618) * stagger;
	float life = stagger < 1.0 ? (progress - delay) / (1.0 - stagger) : fract(progress + delay);
	return clamp(life, 0.0, 0.99);
}

// `moved` is the way that the speck is going on the screen.
vec2 corner_at(vec2 corner, vec2 moved, float id, float life) {
	vec2 ahead = shape == 3 ? vec2(0.0, 1.0) : normalize(moved + vec2(0.0, 1e-5));
	float grown = smoothstep(0.0, 0.04, life) * (1.0 - smoothstep(homing ? 0.85 : 0.5, 0.99, life));
	vec2 turned = ahead * corner.y * stretch + vec2(ahead.y, -ahead.x) * corner.x;
	return turned * size * grown * (1.0 + dice(id + 0.13).y * 0.35);
}

vec4 paint_at(vec2 uv) {
	vec2 at = uv * 2.0 - 1.0;
	float edge = abs(at.x) + abs(at.y);
	if (shape == 1) {
		edge = length(at);
	} else if (shape == 2) {
		edge = length(vec2(at.x / (0.7 - at.y * 0.45), at.y));
	} else if (shape == 3) {
		edge = max(min(abs(at.x), abs(at.y)) * 2.8, max(abs(at.x), abs(at.y)));
	}
	vec4 paint = mix(core, color, smoothstep(0.25, 0.65, edge));
	return vec4(paint.rgb, paint.a * (1.0 - smoothstep(0.85, 1.0, edge)));
}
