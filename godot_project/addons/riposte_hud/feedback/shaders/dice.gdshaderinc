// Three numbers from -1 to 1 that follow from `id`.
vec3 dice(float id) {
	vec3 mixed = fract(vec3(id * 37.0 + 11.0) * vec3(0.1031, 0.103, 0.0973));
	mixed += dot(mixed, mixed.yzx + 33.33);
	return fract((mixed.xxy + mixed.yzz) * mixed.zyx) * 2.0 - 1.0;
}
