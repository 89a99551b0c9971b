// Specks whose whole flight follows from `progress`, so they pause and slow with the fight.
shader_type canvas_item;
render_mode unshaded;

#include "flat.gdshaderinc"
#include "spray.gdshaderinc"

void vertex() {
	float id = float(INSTANCE_ID) + seed;
	float life = life_of(id);
	vec2 here = seen(MODEL_MATRIX, flight(id, life));
	vec2 before = seen(MODEL_MATRIX, flight(id, life - 0.05));
	VERTEX = placed(MODEL_MATRIX, here + corner_at(VERTEX, here - before, id, life));
}

void fragment() {
	COLOR = paint_at(UV);
}
