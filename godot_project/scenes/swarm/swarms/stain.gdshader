// The ground under a swarm. Its edge is dashed while it is open, and closes as the time runs out.
shader_type spatial;
render_mode unshaded, depth_draw_never, fog_disabled;

#include "swarm.gdshaderinc"

varying vec2 at;

void vertex() {
	at = VERTEX.xz * radius;
}

void fragment() {
	float metres = length(at);
	float depth = radius - metres;
	float blur = fwidth(depth);
	float angle = atan(at.x, -at.y);
	float wobble = sin(angle * 7.0 + metres * 1.3 + TIME * 0.7) * 0.35;
	float arms = smoothstep(0.35, 0.5, sin(angle * 5.0 + metres * 0.8 - TIME * 0.5 + wobble));
	float dashes = smoothstep(-0.35, -0.2, sin(angle * 36.0 + TIME * 2.0));
	float shut = step(fract(angle / TAU), closed - 0.0001);
	float edge = 1.0 - smoothstep(-blur, blur, depth - mix(0.14, 0.26, shut));
	edge *= max(dashes, shut);
	float halo = exp(-depth * 1.3) * 0.45;
	ALBEDO = mix(gloom.rgb, witchlight.rgb, max(edge, halo)) + edge * shut * 0.25;
	float dark = mix(0.68, 0.54, stirred) + arms * mix(0.14, 0.07, stirred);
	ALPHA = smoothstep(0.0, blur, depth) * max(edge, dark) * presence;
}
