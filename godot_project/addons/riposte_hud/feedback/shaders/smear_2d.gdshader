// A blade's path: a crescent that sweeps across an arc, or a spike that runs down a lane.
shader_type canvas_item;
render_mode unshaded;

#include "flat.gdshaderinc"
#include "smear.gdshaderinc"

varying vec2 at;

void vertex() {
	at = spread(VERTEX);
	VERTEX = vec2(-at.y, at.x) * meter;
}

void fragment() {
	COLOR = paint_at(at);
}
