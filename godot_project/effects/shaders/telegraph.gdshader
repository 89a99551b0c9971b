// The ground that an attack will hit, filling as it comes. The attack points along -Z.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;

uniform vec4 color : source_color = vec4(0.85, 0.08, 0.06, 1.0);
uniform vec4 rim : source_color = vec4(1.0, 0.2, 0.12, 1.0);
uniform float reach = 2.0;
uniform float degrees = 360.0;
// Above 0 the area is a lane of this width, and otherwise an arc.
uniform float width;
uniform float progress = 0.5;

varying vec2 at;

void vertex() {
	at = VERTEX.xz * reach;
	if (width > 0.0) {
		at = vec2(VERTEX.x * width, (VERTEX.z - 1.0) * reach) / 2.0;
	}
	VERTEX.xz = at;
}

void fragment() {
	float along = width > 0.0 ? -at.y : length(at);
	float depth = reach - along;
	if (width > 0.0) {
		depth = min(min(depth, along), width / 2.0 - abs(at.x));
	} else if (degrees < 360.0) {
		float spare = radians(degrees) / 2.0 - abs(atan(at.x, -at.y));
		depth = min(depth, along * sin(clamp(spare, -1.5, 1.5)));
	}
	float blur = fwidth(depth);
	float outline = 1.0 - smoothstep(0.06 - blur, 0.06 + blur, depth);
	float behind = reach * progress - along;
	float filled = smoothstep(-0.02, 0.02, behind);
	float front = filled * (1.0 - smoothstep(0.0, 0.3, behind));
	ALBEDO = mix(color.rgb, rim.rgb, max(outline, front * 0.6));
	ALPHA = smoothstep(0.0, blur, depth) * max(outline * 0.95, 0.22 + filled * 0.36 + front * 0.35);
}
