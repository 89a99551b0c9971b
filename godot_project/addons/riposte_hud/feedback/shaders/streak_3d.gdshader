// A ribbon from the origin to `goal` that faces the camera: straight, or jagged like lightning.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

#include "streak.gdshaderinc"

void vertex() {
	VERTEX = point_at(UV, MODELVIEW_MATRIX[3].xyz, (MODELVIEW_MATRIX * vec4(far_end(), 1.0)).xyz);
}

void fragment() {
	vec4 paint = paint_at(UV);
	ALBEDO = paint.rgb;
	ALPHA = paint.a;
}
