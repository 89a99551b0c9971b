// A picture that faces the camera, in front of the fighters.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_test_disabled, skip_vertex_transform, fog_disabled;

#include "badge.gdshaderinc"

void vertex() {
	VERTEX = MODELVIEW_MATRIX[3].xyz + vec3(corner_at(VERTEX.xy), 0.0);
}

void fragment() {
	vec4 paint = paint_at(UV);
	ALBEDO = paint.rgb;
	ALPHA = paint.a;
}
