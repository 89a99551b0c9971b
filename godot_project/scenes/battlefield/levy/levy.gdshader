// A soldier of a BattleCrowd, posed between the shapes that LevyFigure bakes.
shader_type spatial;
render_mode specular_disabled;

uniform bool flashes = true;

// BattleCrowd's states.
const int RUN = 1;
const int TELEGRAPH = 2;
const int ATTACK = 3;
const int RECOVERY = 4;
const int STAGGER = 5;
const int DEAD = 6;
// As in figure.gdshader.
const float FILL = 0.3;
const vec3 WARNING = vec3(0.9, 0.1, 0.05);

varying flat vec4 tint;

vec3 leaning_back(vec3 point, float angle) {
	float c = cos(angle);
	float s = sin(angle);
	return vec3(point.x, point.y * c - point.z * s, point.y * s + point.z * c);
}

void vertex() {
	int state = int(INSTANCE_CUSTOM.x + 0.5);
	float progress = INSTANCE_CUSTOM.y;
	tint = vec4(vec3(1.0), flashes ? INSTANCE_CUSTOM.z * 0.8 : 0.0);
	if (state == RUN) {
		VERTEX = mix(CUSTOM0.xyz, CUSTOM1.xyz, 0.5 - 0.5 * cos(progress * TAU));
	} else if (state == TELEGRAPH) {
		VERTEX = mix(VERTEX, CUSTOM2.xyz, smoothstep(0.0, 0.5, progress));
		tint = tint.a > 0.0 ? tint : vec4(WARNING, progress * progress * 0.35);
	} else if (state == ATTACK) {
		VERTEX = mix(CUSTOM2.xyz, CUSTOM3.xyz, progress);
	} else if (state == RECOVERY) {
		VERTEX = mix(CUSTOM3.xyz, VERTEX, smoothstep(0.4, 1.0, progress));
	} else if (state == STAGGER) {
		VERTEX = leaning_back(VERTEX, 0.45 * sin(sqrt(progress) * PI));
	} else if (state == DEAD) {
		float fallen = smoothstep(0.0, 0.14, progress);
		VERTEX = leaning_back(VERTEX, 1.5 * fallen);
		VERTEX.y += 0.15 * fallen - smoothstep(0.6, 1.0, progress);
	} else {
		VERTEX.y *= 1.0 + 0.01 * sin(progress * TAU);
	}
}

void fragment() {
	NORMAL = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	NORMAL *= sign(dot(NORMAL, VIEW));
	vec3 paint = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALBEDO = paint * COLOR.a * 0.92 * (1.0 - tint.a);
	EMISSION = mix(paint * mix(1.0, FILL, COLOR.a), tint.rgb, tint.a);
	ROUGHNESS = 1.0;
}
