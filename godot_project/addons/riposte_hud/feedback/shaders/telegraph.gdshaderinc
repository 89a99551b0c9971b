// What telegraph_2d and telegraph_3d share.

uniform vec4 color : source_color = vec4(0.85, 0.08, 0.06, 1.0);
uniform vec4 rim : source_color = vec4(1.0, 0.2, 0.12, 1.0);

#include "area.gdshaderinc"

vec4 paint_at(vec2 at) {
	float depth = depth_at(at);
	float blur = fwidth(depth);
	float due = step(1.0, progress);
	float edge = 0.06 + due * 0.04;
	float outline = 1.0 - smoothstep(edge - blur, edge + blur, depth);
	float behind = reach * progress - along_at(at);
	float filled = smoothstep(-0.02, 0.02, behind);
	float front = filled * (1.0 - smoothstep(0.0, 0.3, behind));
	vec3 tint = mix(color.rgb, mix(rim.rgb, vec3(1.0), due), max(outline, front * 0.6));
	float alpha = max(outline * 0.95, 0.22 + filled * 0.36 + front * 0.35);
	return vec4(tint, smoothstep(0.0, blur, depth) * alpha);
}
