// A ribbon from the origin to `goal` that faces the camera: straight, or jagged like lightning.
shader_type canvas_item;
render_mode unshaded;

#include "flat.gdshaderinc"
#include "streak.gdshaderinc"

void vertex() {
	vec3 to = vec3(seen(MODEL_MATRIX, far_end()), 0.0);
	VERTEX = placed(MODEL_MATRIX, point_at(UV, vec3(0.0), to).xy);
}

void fragment() {
	COLOR = paint_at(UV);
}
