// An arc, a circle or a lane, in whole pixels of the world. The looks are WildsMarks.Look.
shader_type canvas_item;

uniform int look;
uniform vec2 direction;
uniform float reach;
// More than 0 for a lane.
uniform float width;
uniform float degrees;
uniform float progress;
uniform vec4 color;

varying vec2 place;

void vertex() {
	place = VERTEX;
}

float billow(vec2 at) {
	return sin(at.x * 0.45 + sin(at.y * 0.3) * 2.0) * sin(at.y * 0.41 + cos(at.x * 0.27) * 2.0);
}

void fragment() {
	vec2 pixel = floor(place) + 0.5;
	vec2 at = vec2(dot(pixel, direction), pixel.y * direction.x - pixel.x * direction.y);
	float span = radians(degrees) / 2.0;
	float angle = atan(at.y, at.x);
	float out_to = width > 0.0 ? at.x : length(at);
	float inside = reach - out_to;
	if (width > 0.0) {
		inside = min(min(inside, at.x), width / 2.0 - abs(at.y));
	} else if (degrees < 359.0) {
		inside = min(inside, sin(clamp(span - abs(angle), -1.5, 1.5)) * out_to);
	}
	vec4 paint = vec4(0.0);
	if (look == 0) {
		float front = progress * reach - out_to;
		paint = vec4(color.rgb * 0.85, front > 0.0 ? 0.55 : 0.26);
		if (inside < 1.2 || abs(front) < 0.7) {
			paint = vec4(mix(color.rgb, vec3(1.0, 0.95, 0.8), 0.25 + 0.75 * step(0.8, progress)), 0.95);
		}
	} else if (look <= 2 && width > 0.0) {
		float head = min(progress * 3.5 + 0.4, 1.0) * reach;
		float along = (out_to - progress * reach * 0.9) / max(head - progress * reach * 0.9, 1.0);
		float half_width = min(along * 1.3, (1.0 - along) * 4.0) * min(width * 0.4, 7.0) * (1.0 - progress);
		paint = vec4(abs(at.y) < half_width * 0.55 ? vec3(1.0) : color.rgb, step(abs(at.y), half_width) * 0.9);
	} else if (look <= 2) {
		float swept = 0.5 + (look == 1 ? -0.5 : 0.5) * angle / span;
		float tail = progress * progress * 1.1 - 0.05;
		float along = (swept - tail) / max(min(progress * 2.6 + 0.25, 1.05) - tail, 0.01);
		float thick = min(along * 1.25, (1.0 - along) * 5.0) * reach * 0.42 * (1.0 - progress * 0.6);
		float depth = reach - out_to;
		paint = depth < thick * 0.5 ? vec4(1.0, 1.0, 1.0, 0.95) : vec4(color.rgb, 0.7 * step(depth, thick));
	} else if (look == 3) {
		float behind = sqrt(progress) * reach - out_to;
		paint = vec4(color.rgb, color.a * step(0.0, behind) * step(behind, 1.0 + 3.0 * (1.0 - progress)));
	} else if (look == 4) {
		float heat = 1.0 - out_to / (reach * min(0.45 + progress * 3.0, 1.0)) + billow(pixel) * 0.12;
		float left = heat * (1.0 - progress * 1.2) - progress * 0.25;
		vec3 fire = left > 0.4 ? vec3(1.0, 0.97, 0.75) : (left > 0.18 ? vec3(0.99, 0.72, 0.2) : vec3(0.88, 0.3, 0.11));
		bool hollow = heat > (1.0 - progress) * 1.7;
		paint = vec4(left > 0.0 ? fire : vec3(0.3, 0.26, 0.32), heat > 0.08 && !hollow ? 0.95 : 0.0);
	} else {
		float thick = billow(pixel * 0.6 + progress * 2.0) * 3.0 + min(inside - 3.0, 5.0);
		paint = vec4(color.rgb * (thick > 5.5 ? 1.15 : 1.0), color.a * step(0.0, thick));
	}
	COLOR = inside < 0.0 ? vec4(0.0) : paint;
}
