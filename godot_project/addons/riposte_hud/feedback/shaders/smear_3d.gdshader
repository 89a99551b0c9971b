// A blade's path: a crescent that sweeps across an arc, or a spike that runs down a lane.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;

#include "smear.gdshaderinc"

varying vec2 at;

void vertex() {
	at = spread(VERTEX.xz);
	VERTEX.xz = at;
}

void fragment() {
	vec4 paint = paint_at(at);
	ALBEDO = paint.rgb;
	ALPHA = paint.a;
}
