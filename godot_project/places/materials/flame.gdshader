shader_type spatial;
render_mode unshaded;

void vertex() {
	float phase = TIME * 7.0 + (VERTEX.x + NODE_POSITION_WORLD.x) * 17.0 + VERTEX.z * 23.0;
	VERTEX += VERTEX.y * vec3(sin(phase) * 0.1, sin(phase * 1.3) * 0.16, cos(phase * 0.8) * 0.1);
}

void fragment() {
	ALBEDO = COLOR.rgb;
}
