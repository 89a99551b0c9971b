// A ring that spreads or closes. Its mesh is a plane two metres wide.
shader_type canvas_item;
render_mode unshaded;

#include "flat.gdshaderinc"
#include "ring.gdshaderinc"

varying vec2 at;

void vertex() {
	at = VERTEX * (max(radii.x, radii.y) + 0.1);
	VERTEX = placed(MODEL_MATRIX, faces_camera ? at : seen(MODEL_MATRIX, vec3(at.x, 0.0, at.y)));
}

void fragment() {
	COLOR = paint_at(at);
}
