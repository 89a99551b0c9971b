// What badge_2d and badge_3d share.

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

vec2 corner_at(vec2 corner) {
	float size = mix(sizes.x, sizes.y, 1.0 - pow(1.0 - min(progress, 1.0), 3.0));
	float angle = (tilt + spin * progress) * TAU;
	mat2 turn = mat2(vec2(cos(angle), sin(angle)), vec2(-sin(angle), cos(angle)));
	return turn * corner * size * (1.0 + pulse * cos(progress * TAU));
}

vec4 paint_at(vec2 uv) {
	vec4 paint = texture(picture, uv) * color;
	return vec4(paint.rgb, paint.a * (fades ? 1.0 - smoothstep(0.5, 1.0, progress) : 1.0));
}
