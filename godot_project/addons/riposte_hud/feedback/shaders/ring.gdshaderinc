// What ring_2d and ring_3d share.

uniform vec4 color : source_color = vec4(1.0);
uniform vec4 core : source_color = vec4(1.0);
// At the start and at the end, in metres.
uniform vec2 radii = vec2(0.2, 1.0);
uniform vec2 widths = vec2(0.2, 0.05);
// The opacity of the wake inside the ring.
uniform float wake;
uniform float drag = 2.5;
uniform float fade_from = 0.6;
uniform bool faces_camera;

group_uniforms driven;
uniform float progress = 0.4;
uniform float degrees = 360.0;

vec4 paint_at(vec2 at) {
	float life = clamp(progress, 0.0, 0.999);
	float radius = mix(radii.x, radii.y, 1.0 - pow(1.0 - life, drag));
	float width = mix(widths.x, widths.y, life);
	float depth = radius - length(at);
	float blur = fwidth(depth);
	float band = 1.0 - smoothstep(width - blur, width + blur, depth);
	float trail = wake * pow(length(at) / radius, 3.0);
	float within = step(abs(atan(at.x, -at.y)), radians(degrees) / 2.0 + 0.001);
	vec3 tint = mix(core.rgb, color.rgb, smoothstep(0.1, 0.35, abs(depth / width - 0.4)));
	float alpha = smoothstep(-blur, blur, depth) * max(band, trail) * within * color.a;
	return vec4(tint, alpha * (1.0 - smoothstep(fade_from, 1.001, life)));
}
