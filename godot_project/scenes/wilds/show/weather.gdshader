shader_type canvas_item;
render_mode blend_mul;

uniform sampler2D clouds : repeat_enable, filter_linear;
uniform float gloom;

varying vec2 world;

void vertex() {
	world = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	// The drift comes round again just as TIME does.
	vec2 drift = TIME * vec2(12.0, 4.0) / 3600.0;
	float cloud = smoothstep(0.56, 0.66, texture(clouds, floor(world) / vec2(1700.0, 1100.0) - drift).r);
	float rim = smoothstep(0.2, 0.72, length((UV - 0.5) * vec2(1.1, 0.9)));
	vec3 day = mix(vec3(1.0, 0.99, 0.96), vec3(0.78, 0.8, 0.86), max(cloud * 0.6, rim));
	vec3 night = mix(vec3(0.8, 0.78, 0.9), vec3(0.2, 0.24, 0.44), rim);
	COLOR = vec4(mix(day, night, gloom), 1.0);
}
