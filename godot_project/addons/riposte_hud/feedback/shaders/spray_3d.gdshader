// Specks whose whole flight follows from `progress`, so they pause and slow with the fight.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

#include "spray.gdshaderinc"

void vertex() {
	float id = float(INSTANCE_ID) + seed;
	float life = life_of(id);
	vec3 here = (MODELVIEW_MATRIX * vec4(flight(id, life), 1.0)).xyz;
	vec3 before = (MODELVIEW_MATRIX * vec4(flight(id, life - 0.05), 1.0)).xyz;
	VERTEX = here + vec3(corner_at(VERTEX.xy, here.xy - before.xy, id, life), 0.0);
}

void fragment() {
	vec4 paint = paint_at(UV);
	ALBEDO = paint.rgb;
	ALPHA = paint.a;
}
