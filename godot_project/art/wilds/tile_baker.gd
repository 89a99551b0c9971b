extends RefCounted
## Bakes the tile set and its four atlases.

const Drawing := preload("res://art/wilds/drawing.gd")
const Terrains := preload("res://art/wilds/terrains.gd")
## The shapes that come in long runs have more pictures: the middle, and the four straight edges.
const RUNS: Dictionary[int, int] = {255: 10, 0b01111100: 3, 0b11110001: 3, 0b11000111: 3, 31: 3}
const PEERS: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]
const CELL: PackedVector2Array = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
const WATER := 5

var _folder := "res://scenes/wilds/tiles/"
var _tiles := TileSet.new()
var _drawing := Drawing.new("res://art/wilds/tiles")


func bake() -> void:
	for layer: int in [1, 8]:
		_tiles.add_physics_layer()
		_tiles.set_physics_layer_collision_layer(_tiles.get_physics_layers_count() - 1, layer)
	_tiles.add_terrain_set()
	_bake_terrains()
	_bake_drawn("trees", Vector2i(64, 80), Vector2i(32, 68))
	_bake_drawn("litter", Vector2i(16, 16), Vector2i.ZERO)
	_bake_drawn("bridge", Vector2i(16, 16), Vector2i.ZERO)
	ResourceSaver.save(_tiles, _folder + "tile_set.tres")


## Each tile of a terrain, as its neighbours and its variant.
static func list_shapes() -> Array[Vector2i]:
	var shapes: Array[Vector2i] = []
	for neighbours in 256:
		if Terrains.shape_of(neighbours) == neighbours:
			for variant: int in RUNS.get(neighbours, 1):
				shapes.append(Vector2i(neighbours, variant))
	return shapes


func _bake_terrains() -> void:
	var shapes := list_shapes()
	var rows := Terrains.NAMES.size() + Terrains.WATER_FRAMES - 1
	var size := Terrains.SIZE * Vector2i(shapes.size(), rows)
	var atlas := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	var source := _add_source("terrains", atlas, Terrains.SIZE)
	var row := 0
	for terrain in Terrains.NAMES.size():
		var title := Terrains.NAMES[terrain]
		var frames := Terrains.WATER_FRAMES if terrain == WATER else 1
		_tiles.add_terrain(0)
		_tiles.set_terrain_name(0, terrain, title)
		_tiles.set_terrain_color(0, terrain, Color.from_hsv(terrain * 0.1, 0.6, 0.9))
		for column in shapes.size():
			var shape := shapes[column]
			if terrain == 0 and shape.x != 255:
				continue
			for frame in frames:
				var tile := Terrains.new(shape.x, shape.y, frame).paint(title)
				var corner := Terrains.SIZE * Vector2i(column, row + frame)
				atlas.blit_rect(tile, Rect2i(Vector2i.ZERO, Terrains.SIZE), corner)
			_add_terrain_tile(source, Vector2i(column, row), terrain, shape.x, frames)
		row += frames
	atlas.save_png(_folder + "terrains.png")


func _add_terrain_tile(
	source: TileSetAtlasSource, at: Vector2i, terrain: int, neighbours: int, frames: int
) -> void:
	source.create_tile(at)
	if frames > 1:
		source.set_tile_animation_columns(at, 1)
		source.set_tile_animation_frames_count(at, frames)
		source.set_tile_animation_speed(at, 3.0)
	var tile := source.get_tile_data(at, 0)
	tile.terrain_set = 0
	tile.terrain = terrain
	for bit in 8:
		if (neighbours >> bit) & 1:
			tile.set_terrain_peering_bit(PEERS[bit], terrain)
	if Terrains.NAMES[terrain] == "cliff" and neighbours & 1:
		# Drawn before the row above it, so that it hides nothing that stands on the top.
		tile.y_sort_origin = -20
	if terrain >= WATER:
		_block(tile, 1 if terrain == WATER else 0)


## One tile for each drawing in the section's `tiles`. One that has an origin stands, and blocks.
func _bake_drawn(section: String, size: Vector2i, origin: Vector2i) -> void:
	var names := _drawing.sheet.setting(section, "tiles")
	var atlas := Image.create_empty(size.x * names.size(), size.y, false, Image.FORMAT_RGBA8)
	var source := _add_source(section, atlas, size)
	for column in names.size():
		var picture := _drawing.picture(names[column], size, origin).image
		atlas.blit_rect(picture, Rect2i(Vector2i.ZERO, size), Vector2i(column * size.x, 0))
		source.create_tile(Vector2i(column, 0))
		if origin:
			var tile := source.get_tile_data(Vector2i(column, 0), 0)
			tile.texture_origin = Vector2i(0, origin.y - (size.y >> 1) - 4)
			tile.material = load(_folder + "sway.tres")
			_block(tile, 0)
	atlas.save_png(_folder + section + ".png")


func _add_source(title: String, atlas: Image, size: Vector2i) -> TileSetAtlasSource:
	var source := TileSetAtlasSource.new()
	source.resource_name = title
	source.resource_scene_unique_id = title
	# Stands in for the file, which is not imported yet.
	var texture := ImageTexture.create_from_image(atlas)
	texture.take_over_path(_folder + title + ".png")
	source.texture = texture
	source.texture_region_size = size
	_tiles.add_source(source)
	return source


func _block(tile: TileData, layer: int) -> void:
	tile.add_collision_polygon(layer)
	tile.set_collision_polygon_points(layer, 0, CELL)
