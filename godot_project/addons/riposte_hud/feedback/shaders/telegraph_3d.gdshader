// The ground that an attack will hit. It fills as the time to answer comes, and then whitens.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;

#include "telegraph.gdshaderinc"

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
