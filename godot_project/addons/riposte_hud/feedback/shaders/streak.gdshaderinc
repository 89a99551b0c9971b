// What streak_2d and streak_3d share.

uniform vec4 color : source_color = vec4(1.0);
uniform vec4 core : source_color = vec4(1.0);
uniform float width = 0.2;
uniform float jag;
// Where it ends when it is given no goal.
uniform vec3 reach;
// Whether it shoots from its start to its end, or is there at once.
uniform bool shoots;
uniform bool fades = true;

group_uniforms driven;
uniform float progress = 0.4;
uniform float seed;
uniform vec3 goal;

#include "dice.gdshaderinc"

vec3 far_end() {
	return reach == vec3(0.0) ? goal : reach;
}

// The ends are as the camera sees them.
vec3 point_at(vec2 uv, vec3 from, vec3 to) {
	vec2 across = normalize(vec2(from.y - to.y, to.x - from.x) + 1e-5);
	float life = fades ? min(progress, 1.0) : 0.0;
	float along = shoots ? mix(life * life, 1.0 - pow(1.0 - life, 4.0), uv.y) : uv.y;
	float belly = pow(max(sin(uv.y * PI), 0.0), 0.6);
	float zigzag = cos(uv.y * 12.0 * PI) * 0.35 + dice(seed + uv.y * 7.0 + floor(life * 5.0)).x;
	float aside = (uv.x - 0.5) * width * (1.0 - life * life) + zigzag * jag;
	return mix(from, to, along) + vec3(across * aside * belly, 0.0);
}

vec4 paint_at(vec2 uv) {
	float edge = abs(uv.x * 2.0 - 1.0);
	vec3 tint = mix(core.rgb, color.rgb, smoothstep(0.15, 0.4, edge));
	return vec4(tint, color.a * (1.0 - smoothstep(0.6, 1.0, edge)));
}
