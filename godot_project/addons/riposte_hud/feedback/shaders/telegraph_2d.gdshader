// The ground that an attack will hit. It fills as the time to answer comes, and then whitens.
shader_type canvas_item;
render_mode unshaded;

#include "flat.gdshaderinc"
#include "telegraph.gdshaderinc"

varying vec2 at;

void vertex() {
	at = spread(VERTEX);
	VERTEX = vec2(-at.y, at.x) * meter;
}

void fragment() {
	COLOR = paint_at(at);
}
