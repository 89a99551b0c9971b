// A figure where something hides it. Its edge is dark and its middle light, to show on any colour.
shader_type spatial;
render_mode unshaded, depth_draw_never, depth_test_disabled, fog_disabled;
// Each pixel is marked as it is painted, so limbs that cross are no denser than the rest.
stencil_mode read, write, compare_not_equal, 1;

uniform vec4 color : source_color = vec4(1.0);

void fragment() {
	ALBEDO = color.rgb * mix(0.45, 1.0, smoothstep(0.15, 0.6, dot(NORMAL, VIEW)));
	ALPHA = 0.9;
}
