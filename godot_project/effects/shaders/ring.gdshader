// A ring that spreads or closes. Its mesh is a plane two metres wide.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform, fog_disabled;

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

varying vec2 at;

void vertex() {
	at = VERTEX.xz * (max(radii.x, radii.y) + 0.1);
	vec3 lying = (MODELVIEW_MATRIX * vec4(at.x, 0.0, at.y, 1.0)).xyz;
	VERTEX = faces_camera ? MODELVIEW_MATRIX[3].xyz * 0.92 + vec3(at * 0.92, 0.0) : lying;
}

void fragment() {
	float life = clamp(progress, 0.0, 0.999);
	float radius = mix(radii.x, radii.y, 1.0 - pow(1.0 - life, drag));
	float width = mix(widths.x, widths.y, life);
	float depth = radius - length(at);
	float blur = fwidth(depth);
	float band = 1.0 - smoothstep(width - blur, width + blur, depth);
	float trail = wake * pow(length(at) / radius, 3.0);
	float within = step(abs(atan(at.x, -at.y)), radians(degrees) / 2.0 + 0.001);
	ALBEDO = mix(core.rgb, color.rgb, smoothstep(0.1, 0.35, abs(depth / width - 0.4)));
	ALPHA = smoothstep(-blur, blur, depth) * max(band, trail) * within * color.a;
	ALPHA *= 1.0 - smoothstep(fade_from, 1.001, life);
}
