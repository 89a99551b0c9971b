// The places' paint, for a wall that thins out where it would hide what the camera looks at.
shader_type spatial;
render_mode diffuse_lambert_wrap, specular_disabled;

// The height that the camera aims at.
const float AIM = 1.0;
// Metres from the line of sight, between which the wall comes back.
const vec2 HOLE = vec2(3.0, 4.5);
// The lowest course stays, to show where the wall stands.
const float FOOTING = 0.5;

varying vec3 point;

void vertex() {
	point = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
}

void fragment() {
	vec3 back = INV_VIEW_MATRIX[2].xyz;
	vec3 focus = CAMERA_POSITION_WORLD - back * (CAMERA_POSITION_WORLD.y - AIM) / back.y;
	float is_near = 1.0 - smoothstep(HOLE.x, HOLE.y, length(VERTEX.xy));
	float is_before = smoothstep(-0.5, 0.5, NODE_POSITION_WORLD.z - focus.z);
	float dither = fract(52.9829189 * fract(dot(FRAGCOORD.xy, vec2(0.06711056, 0.00583715))));
	if (!IN_SHADOW_PASS && point.y > FOOTING && dither < is_near * is_before) {
		discard;
	}
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
}
