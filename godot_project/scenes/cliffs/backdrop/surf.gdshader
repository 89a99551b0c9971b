// Rolls a repeating picture sideways, and heaves it, by whole pixels.
shader_type canvas_item;

uniform float speed = 8.0;

void fragment() {
	vec2 shift = floor(vec2(TIME * speed, sin(TIME * 1.3 + speed) * 1.5 - 1.0)) * TEXTURE_PIXEL_SIZE;
	COLOR = texture(TEXTURE, vec2(UV.x + shift.x, max(UV.y + shift.y, 0.0)));
}
