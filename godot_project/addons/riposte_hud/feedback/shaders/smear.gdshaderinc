// What smear_2d and smear_3d share.

uniform vec4 color : source_color = vec4(1.0);

#include "area.gdshaderinc"

vec4 paint_at(vec2 at) {
	float life = min(progress, 1.0);
	float swept = width > 0.0 ? -at.y / reach : 0.5 - atan(at.x, -at.y) / radians(degrees);
	float tail = life * life * 1.1 - 0.05;
	float along = (swept - tail) / max(min(life * 2.6 + 0.3, 1.05) - tail, 0.01);
	float belly = min(along * 1.25, (1.0 - along) * 5.0) * (1.0 - life * 0.6);
	float thick = belly * (width > 0.0 ? min(width * 0.4, 0.3) : min(reach * 0.4, 0.9));
	float within = (width > 0.0 ? abs(at.x) : reach - length(at)) / max(thick, 0.001);
	float alpha = step(0.0, thick) * smoothstep(0.0, 0.03, depth_at(at)) * (1.0 - smoothstep(0.4, 1.0, within));
	return vec4(mix(vec3(1.0), color.rgb, smoothstep(0.1, 0.4, within)), alpha * color.a * 0.9);
}
