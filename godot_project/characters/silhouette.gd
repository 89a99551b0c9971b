class_name Silhouette
extends RefCounted
## Overlays that show a figure through whatever hides it. They use the stencil buffer.

const MASK := preload("res://characters/silhouette_mask.gdshader")
const FILL := preload("res://characters/silhouette.gdshader")
const OUTLINE := preload("res://characters/outline.gdshader")
const CORNERS: Array[Vector2] = [Vector2(1, 1), Vector2(1, -1), Vector2(-1, 1), Vector2(-1, -1)]
const INK := Color(0.08, 0.055, 0.04)
## The widths of a rim's dark outside and its light inside, in shares of the view's height.
const RIM_WIDTHS: Array[float] = [0.006, 0.003]
## Render priorities. A hero's passes come first, and a foe's then leave those pixels alone.
const HERO := 1
const FOE := 5


## A rim, unless it is transparent, goes all round and stands out from a crowd of any lightness.
static func make(fill: Color, rim: Color, priority: int) -> ShaderMaterial:
	var first := _add_pass(null, MASK, priority, {})
	var last := _add_pass(first, FILL, priority + 1, {&"color": fill})
	for layer in RIM_WIDTHS.size() if rim.a > 0.0 else 0:
		for corner in CORNERS:
			var uniforms := {&"color": rim if layer else INK, &"shift": corner * RIM_WIDTHS[layer]}
			last = _add_pass(last, OUTLINE, priority + 2 + layer, uniforms)
	return first


static func _add_pass(
	after: ShaderMaterial, shader: Shader, priority: int, uniforms: Dictionary
) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.render_priority = priority
	for uniform: StringName in uniforms:
		material.set_shader_parameter(uniform, uniforms[uniform])
	if after:
		after.next_pass = material
	return material
