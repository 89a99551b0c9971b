// A picture that faces the camera, in front of the fighters.
shader_type canvas_item;
render_mode unshaded;

#include "flat.gdshaderinc"
#include "badge.gdshaderinc"

void vertex() {
	VERTEX = placed(MODEL_MATRIX, corner_at(VERTEX));
}

void fragment() {
	COLOR = paint_at(UV);
}
