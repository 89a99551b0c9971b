// A ring that spreads or closes. Its mesh is a plane two metres wide.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

#include "ring.gdshaderinc"

varying vec2 at;

void vertex() {
	at = VERTEX.xz * (max(radii.x, radii.y) + 0.1);
	vec3 lying = (MODELVIEW_MATRIX * vec4(at.x, 0.0, at.y, 1.0)).xyz;
	VERTEX = faces_camera ? MODELVIEW_MATRIX[3].xyz * 0.92 + vec3(at * 0.92, 0.0) : lying;
}

void fragment() {
	vec4 paint = paint_at(at);
	ALBEDO = paint.rgb;
	ALPHA = paint.a;
}
