// Fills the tiles' key colour with rock, which darkens stone by stone away from the edge.
shader_type canvas_item;

// Three squares: the same stones in the light, in shade and in the dark.
uniform sampler2D rock : filter_nearest;
// Pixels of depth that are added, and the colour of the air between, for a wall that stands back.
uniform float sunk;
uniform vec4 haze : source_color = vec4(0.0);

varying vec2 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	if (COLOR.r + COLOR.b > 1.99 && COLOR.a > 0.0) {
		float side = float(textureSize(rock, 0).x);
		ivec2 at = ivec2(mod(floor(place), side));
		float luck = texelFetch(rock, at, 0).a * 2.0 - 1.0;
		float depth = COLOR.g * 16.0;
		float light = step(6.0 + luck * 9.5, depth + sunk) + step(12.5 + luck * 3.7, depth);
		COLOR.rgb = texelFetch(rock, at + ivec2(0, int(light * side)), 0).rgb;
	}
	COLOR.rgb = mix(COLOR.rgb, haze.rgb, haze.a);
}
