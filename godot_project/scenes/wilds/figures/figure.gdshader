// Dyes the blue of a figure's clothes, and washes the whole figure in a colour.
shader_type canvas_item;

// The palette's blues, from shadow to light.
const vec3 BLUES[4] = {
	vec3(28.0, 36.0, 80.0), vec3(40.0, 60.0, 128.0), vec3(56.0, 96.0, 180.0), vec3(88.0, 144.0, 220.0)
};

// Transparent leaves the blue.
uniform vec4 dye = vec4(0.0);
uniform vec4 wash = vec4(0.0);

varying vec4 tint;

void vertex() {
	tint = COLOR;
}

void fragment() {
	vec4 pixel = texture(TEXTURE, UV);
	for (int shade = 0; shade < 4; shade++) {
		if (distance(pixel.rgb * 255.0, BLUES[shade]) < 3.0) {
			vec3 dyed = dye.rgb * (0.4 + 0.3 * float(shade)) + vec3(0.0, 0.0, 0.03 * float(2 - shade));
			pixel.rgb = mix(pixel.rgb, dyed, dye.a);
		}
	}
	COLOR = vec4(mix(pixel.rgb * tint.rgb, wash.rgb, wash.a), pixel.a * tint.a);
}
