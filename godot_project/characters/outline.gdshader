// A copy of a figure, moved a little across the screen and drawn only beside it. Four make a rim.
shader_type spatial;
render_mode unshaded, depth_draw_never, depth_test_disabled, fog_disabled;
stencil_mode read, compare_not_equal, 1;

uniform vec4 color : source_color = vec4(1.0);
// In shares of the view's height.
uniform vec2 shift;

void vertex() {
	POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	POSITION.xy += shift * 2.0 * vec2(VIEWPORT_SIZE.y / VIEWPORT_SIZE.x, 1.0) * POSITION.w;
}

void fragment() {
	ALBEDO = color.rgb;
	ALPHA = 1.0;
}
