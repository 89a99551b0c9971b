// Draws a flourish's own space, in metres with Y up and -Z ahead, on a 2D screen. The ground turns
// and scales with the node, and height goes up the screen.

// Metres up the screen. Unlike the node's position, it is neither turned nor scaled.
uniform float lift;

group_uniforms driven;
// Pixels in a metre.
uniform float meter = 32.0;
// Under 1, the ground is seen from the side.
uniform float squash = 1.0;
group_uniforms;

// Where a point lies from the node, along the screen's axes with Y up, in metres.
vec2 seen(mat4 model, vec3 at) {
	vec2 ground = model[0].xy * -at.z + model[1].xy * at.x * squash;
	return vec2(ground.x, at.y - ground.y);
}

// The vertex that is drawn there.
vec2 placed(mat4 model, vec2 at) {
	return inverse(mat2(model[0].xy, model[1].xy)) * vec2(at.x, -at.y - lift) * meter;
}
