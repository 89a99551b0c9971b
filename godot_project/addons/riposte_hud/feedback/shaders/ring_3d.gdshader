// A ring that spreads or closes. Its mesh is a plane two metres wide.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

#include "ring.gdshaderinc"

// Under 1 it is seen from the side, where a ring that lay on the ground would be a line.
uniform float squash = 1.0;

varying vec2 at;

void vertex() {
	at = VERTEX.xz * (max(radii.x, radii.y) + 0.1);
	VERTEX = (MODELVIEW_MATRIX * vec4(at.x, 0.0, at.y, 1.0)).xyz;
	if (faces_camera || squash < 1.0) {
		vec3 lying = mat3(MODEL_MATRIX) * vec3(at.x, 0.0, at.y);
		vec2 offset = faces_camera ? at : vec2(lying.x, lying.y - lying.z * squash);
		// It comes toward the camera, clear of the body, and stays where it was on the screen.
		bool is_orthogonal = PROJECTION_MATRIX[3][3] > 0.5;
		VERTEX = MODELVIEW_MATRIX[3].xyz + vec3(offset, 0.0);
		VERTEX *= is_orthogonal ? vec3(1.0, 1.0, 0.92) : vec3(0.92);
	}
}

void fragment() {
	vec4 paint = paint_at(at);
	ALBEDO = paint.rgb;
	ALPHA = paint.a;
}
