// An arc, a circle or a lane, in whole pixels of the world. Its polygon is a square two units wide.
shader_type canvas_item;

uniform int look : hint_enum("Warning", "Smear", "Backhand", "Ring", "Blast", "Cloud");
uniform vec4 color : source_color = vec4(1.0);
// Factors on the reach at the start and at the end, and how many times as fast it gets there.
uniform vec2 sizes = vec2(1.0);
uniform float growth = 1.0;
// The part of the look that is played, and whether that repeats.
uniform vec2 phases = vec2(0.0, 1.0);
uniform bool loops;
// Above 0 it is a crest, this many metres wider than the projectile whose radius it is told.
uniform float crest;

group_uniforms driven;
uniform float meter = 16.0;
uniform float reach = 1.0;
// More than 0 for a lane.
uniform float width;
uniform float degrees = 360.0;
uniform float radius;
uniform float progress = 0.5;
uniform vec3 goal;

varying vec2 place;
varying flat vec2 direction;
// The reach and the width, in pixels.
varying flat vec2 extent;

void vertex() {
	float scale = length(MODEL_MATRIX[0].xy);
	direction = MODEL_MATRIX[0].xy / scale;
	extent = vec2(crest > 0.0 ? radius + crest : reach, width) * meter * scale;
	extent.x *= mix(sizes.x, sizes.y, min(progress * growth, 1.0));
	// A lane that is given a goal runs to it.
	if (width > 0.0 && goal != vec3(0.0)) {
		vec2 way = vec2(-goal.z * direction.x - goal.x * direction.y, goal.x * direction.x - goal.z * direction.y - goal.y);
		direction = normalize(way + 1e-5);
		extent.x = length(way) * meter;
	}
	VERTEX *= (extent.x + extent.y + crest * meter + 3.0) / scale;
	place = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy - round(MODEL_MATRIX[3].xy - direction * crest * meter);
}

float billow(vec2 at) {
	return sin(at.x * 0.45 + sin(at.y * 0.3) * 2.0) * sin(at.y * 0.41 + cos(at.x * 0.27) * 2.0);
}

void fragment() {
	float phase = mix(phases.x, phases.y, loops ? fract(progress) : progress);
	vec2 pixel = floor(place) + 0.5;
	vec2 at = vec2(dot(pixel, direction), pixel.y * direction.x - pixel.x * direction.y);
	float span = radians(degrees) / 2.0;
	float angle = atan(at.y, at.x);
	float out_to = extent.y > 0.0 ? at.x : length(at);
	float inside = extent.x - out_to;
	if (extent.y > 0.0) {
		inside = min(min(inside, at.x), extent.y / 2.0 - abs(at.y));
	} else if (degrees < 359.0) {
		inside = min(inside, sin(clamp(span - abs(angle), -1.5, 1.5)) * out_to);
	}
	vec4 paint = vec4(0.0);
	if (look == 0) {
		float front = phase * extent.x - out_to;
		paint = vec4(color.rgb * 0.85, front > 0.0 ? 0.55 : 0.26);
		if (inside < 1.2 || abs(front) < 0.7) {
			paint = vec4(mix(color.rgb, vec3(1.0, 0.95, 0.8), 0.25 + 0.75 * step(1.0, phase)), 0.95);
		}
	} else if (look <= 2 && extent.y > 0.0) {
		float head = min(phase * 3.5 + 0.4, 1.0) * extent.x;
		float along = (out_to - phase * extent.x * 0.9) / max(head - phase * extent.x * 0.9, 1.0);
		float half_width = min(along * 1.3, (1.0 - along) * 4.0) * min(extent.y * 0.4, 7.0) * (1.0 - phase);
		paint = vec4(abs(at.y) < half_width * 0.55 ? vec3(1.0) : color.rgb, step(abs(at.y), half_width) * 0.9);
	} else if (look <= 2) {
		// A figure that faces left is mirrored, and so is its swing.
		bool mirrored = direction.x < -abs(direction.y);
		float swept = 0.5 + ((look == 1) != mirrored ? -0.5 : 0.5) * angle / span;
		float tail = phase * phase * 1.1 - 0.05;
		float along = (swept - tail) / max(min(phase * 2.6 + 0.25, 1.05) - tail, 0.01);
		float thick = min(along * 1.25, (1.0 - along) * 5.0) * extent.x * 0.42 * (1.0 - phase * 0.6);
		float depth = extent.x - out_to;
		paint = depth < thick * 0.5 ? vec4(1.0, 1.0, 1.0, 0.95) : vec4(color.rgb, 0.7 * step(depth, thick));
	} else if (look == 3) {
		float behind = sqrt(phase) * extent.x - out_to;
		paint = vec4(color.rgb, color.a * step(0.0, behind) * step(behind, 1.0 + 3.0 * (1.0 - phase)));
	} else if (look == 4) {
		float heat = 1.0 - out_to / (extent.x * min(0.45 + phase * 3.0, 1.0)) + billow(pixel) * 0.12;
		float left = heat * (1.0 - phase * 1.2) - phase * 0.25;
		vec3 fire = left > 0.4 ? vec3(1.0, 0.97, 0.75) : (left > 0.18 ? vec3(0.99, 0.72, 0.2) : vec3(0.88, 0.3, 0.11));
		bool hollow = heat > (1.0 - phase) * 1.7;
		paint = vec4(left > 0.0 ? fire : vec3(0.3, 0.26, 0.32), heat > 0.08 && !hollow ? 0.95 : 0.0);
	} else {
		float thick = billow(pixel * 0.6 + phase * 2.0) * 3.0 + min(inside - 3.0, 5.0);
		paint = vec4(color.rgb * (thick > 5.5 ? 1.15 : 1.0), color.a * step(0.0, thick));
	}
	COLOR = inside < 0.0 ? vec4(0.0) : paint;
}
