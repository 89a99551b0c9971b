// A ribbon from the origin to `goal` that faces the camera: straight, or jagged like lightning.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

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

void vertex() {
	vec3 from = MODELVIEW_MATRIX[3].xyz;
	vec3 to = (MODELVIEW_MATRIX * vec4(reach == vec3(0.0) ? goal : reach, 1.0)).xyz;
	vec2 across = normalize(vec2(from.y - to.y, to.x - from.x) + 1e-5);
	float life = fades ? min(progress, 1.0) : 0.0;
	float along = shoots ? mix(life * life, 1.0 - pow(1.0 - life, 4.0), UV.y) : UV.y;
	float belly = pow(max(sin(UV.y * PI), 0.0), 0.6);
	float zigzag = cos(UV.y * 12.0 * PI) * 0.35 + dice(seed + UV.y * 7.0 + floor(life * 5.0)).x;
	float aside = (UV.x - 0.5) * width * (1.0 - life * life) + zigzag * jag;
	VERTEX = mix(from, to, along) + vec3(across * aside * belly, 0.0);
}

void fragment() {
	float edge = abs(UV.x * 2.0 - 1.0);
	ALBEDO = mix(core.rgb, color.rgb, smoothstep(0.15, 0.4, edge));
	ALPHA = color.a * (1.0 - smoothstep(0.6, 1.0, edge));
}
