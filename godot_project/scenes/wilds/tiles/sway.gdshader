// Leans a tree's crown in the wind. The atlas is one tile tall, so UV.y runs down the tree.
shader_type canvas_item;

void vertex() {
	vec2 world = (MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
	VERTEX.x += sin(TIME * 1.4 + world.x * 0.012 + world.y * 0.03) * (0.85 - UV.y) * 1.5;
}
