// An attack's arc, circle or lane, which points along -Z. Its mesh is a plane two metres wide.

group_uniforms driven;
uniform float reach = 2.0;
uniform float degrees = 360.0;
// Above 0 the area is a lane of this width, and otherwise an arc.
uniform float width;
uniform float progress = 0.5;

vec2 spread(vec2 corner) {
	return width > 0.0 ? vec2(corner.x * width, (corner.y - 1.0) * reach) / 2.0 : corner * reach;
}

float along_at(vec2 at) {
	return width > 0.0 ? -at.y : length(at);
}

// How far inside its edge a point is.
float depth_at(vec2 at) {
	float along = along_at(at);
	float depth = reach - along;
	if (width > 0.0) {
		depth = min(min(depth, along), width / 2.0 - abs(at.x));
	} else if (degrees < 360.0) {
		float spare = radians(degrees) / 2.0 - abs(atan(at.x, -at.y));
		depth = min(depth, along * sin(clamp(spare, -1.5, 1.5)));
	}
	return depth;
}
