// A swarm's boundary: tongues of mist while it is open, and a lattice once it is sealed.
// Its mesh is an open cylinder, one metre in radius and two high, of which the top half shows.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;

#include "swarm.gdshaderinc"

varying vec3 at;

void vertex() {
	at = VERTEX;
}

void fragment() {
	float angle = atan(at.x, at.z);
	float tongues = 0.62 + 0.22 * sin(angle * 23.0 + TIME * 1.7) + 0.16 * sin(angle * 41.0 - TIME * 2.3);
	float mist = 1.0 - smoothstep(0.0, tongues, at.y);
	float across = angle / TAU * round(radius * 4.0);
	vec2 cell = abs(fract(across + vec2(1.0, -1.0) * (at.y * 2.0 - TIME * 0.1)) - 0.5);
	float lattice = (1.0 - smoothstep(0.015, 0.04, min(cell.x, cell.y))) * (1.0 - at.y) * sealed;
	ALBEDO = mix(mix(witchlight.rgb, gloom.rgb, smoothstep(0.0, 0.4, at.y)), witchlight.rgb, min(lattice * 3.0, 1.0));
	// The side toward the camera is fainter, so as not to hide the fight.
	float near = FRONT_FACING ? mix(0.9, 0.35, stirred) : 1.0;
	ALPHA = max(mist * 0.6, lattice * 0.85) * near * presence * step(0.0, at.y);
}
