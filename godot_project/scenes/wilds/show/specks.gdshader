// Square specks that fly, fall and shrink, in whole pixels of the world.
shader_type canvas_item;

const float DRAG = 5.0;

// Each speck has one of these.
uniform vec4 first : source_color = vec4(1.0);
uniform vec4 second : source_color = vec4(1.0);
uniform vec4 third : source_color = vec4(1.0);
// In pixels and seconds. `seconds` is the flourish's own.
uniform float speed = 100.0;
uniform float size = 2.0;
uniform float gravity;
uniform float seconds = 0.4;
// How much of their speed goes the way that the flourish faces.
uniform float push;
uniform bool loops;
// Above 0 they are stars that circle at this many pixels.
uniform float orbit;

group_uniforms driven;
uniform float progress = 0.4;
uniform float seed;

#include "res://addons/riposte_hud/feedback/shaders/dice.gdshaderinc"

varying vec2 pixel;
varying flat float side;
varying flat vec4 paint;

void vertex() {
	float cycle = progress + (loops ? float(INSTANCE_ID) * 0.618 : 0.0);
	float id = float(INSTANCE_ID) + seed + (loops ? mod(floor(cycle), 50.0) * 7.3 : 0.0);
	vec3 roll = dice(id);
	float life = min((loops ? fract(cycle) : cycle) / (0.8 + roll.z * 0.2), 1.0);
	float time = life * seconds * (0.8 + roll.z * 0.2);
	vec2 way = vec2(cos(roll.x * PI), sin(roll.x * PI)) * (0.65 + roll.y * 0.35);
	float flown = (1.0 - exp(-DRAG * time)) / DRAG;
	vec2 at = way * 4.0 + (way + normalize(MODEL_MATRIX[0].xy) * push) * speed * flown;
	at.y += gravity * (time - flown) / DRAG;
	side = ceil(size * (1.0 - life));
	if (orbit > 0.0) {
		float turn = (progress + float(INSTANCE_ID) / 3.0) * TAU;
		at = vec2(cos(turn), sin(turn) * 0.375) * orbit;
		side = size;
	}
	// A wide one is rounded by a pixel more on each side, and loses its corners.
	side += side > 2.0 && orbit == 0.0 ? 1.0 : 0.0;
	pixel = (VERTEX + 0.5) * side;
	vec2 corner = round(MODEL_MATRIX[3].xy + at - side / 2.0) + pixel;
	VERTEX = inverse(mat2(MODEL_MATRIX[0].xy, MODEL_MATRIX[1].xy)) * (corner - MODEL_MATRIX[3].xy);
	float pick = dice(id + 0.37).x;
	paint = pick < -0.33 ? first : (pick < 0.33 ? second : third);
}

void fragment() {
	vec2 inside = min(pixel, side - pixel);
	COLOR = side > 2.0 && max(inside.x, inside.y) < 1.0 ? vec4(0.0) : paint;
}
