// A picture that faces the camera, in front of the fighters.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_test_disabled, skip_vertex_transform, fog_disabled;

uniform sampler2D picture : source_color, filter_linear_mipmap, repeat_disable;
uniform vec4 color : source_color = vec4(1.0);
// At the start and at the end, in metres.
uniform vec2 sizes = vec2(1.0);
// Turns in each cycle, from a first angle in turns.
uniform float spin;
uniform float tilt;
uniform float pulse;
uniform bool fades = true;

group_uniforms driven;
uniform float progress = 0.4;

void vertex() {
	float size = mix(sizes.x, sizes.y, 1.0 - pow(1.0 - min(progress, 1.0), 3.0));
	float angle = (tilt + spin * progress) * TAU;
	vec2 corner = mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle))) * VERTEX.xy;
	VERTEX = MODELVIEW_MATRIX[3].xyz + vec3(corner * size * (1.0 + pulse * cos(progress * TAU)), 0.0);
}

void fragment() {
	vec4 paint = texture(picture, UV) * color;
	ALBEDO = paint.rgb;
	ALPHA = paint.a * (fades ? 1.0 - smoothstep(0.5, 1.0, progress) : 1.0);
}
