// Broad patches of sun and shade, which hide the repeat of the tiles.
shader_type canvas_item;

uniform sampler2D patches : repeat_enable, filter_linear;

varying vec2 world;

void vertex() {
	world = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	vec2 pixel = floor(world);
	float ragged = fract(sin(dot(vec2(pixel.x, floor(pixel.y / 2.0)), vec2(12.99, 78.23))) * 437.58);
	float light = texture(patches, pixel / vec2(900.0, 640.0)).r + ragged * 0.04;
	COLOR.rgb += (step(0.62, light) - step(light, 0.4)) * vec3(0.045, 0.035, 0.004);
}
