// Marks where a figure can be seen as it is, so that its silhouette leaves those pixels alone.
shader_type spatial;
render_mode unshaded, depth_draw_never;
stencil_mode write, compare_always, 1;

// Metres by which it is brought forward, so that grass and the figure itself hide nothing.
const float SLACK = 0.15;

void vertex() {
	vec3 seen = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	POSITION = PROJECTION_MATRIX * vec4(seen - normalize(seen) * SLACK, 1.0);
}

void fragment() {
	ALPHA = 0.0;
}
