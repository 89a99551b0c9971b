extends "res://art/wilds/tile_baker.gd"
## Bakes the tile set: cliffs, planks that can be jumped through, and trimmings that block nothing.

const Ground := preload("res://art/cliffs/ground.gd")
const Rock := preload("res://art/cliffs/rock.gd")
const PLANK: PackedVector2Array = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, -4), Vector2(-8, -4)]


func _init() -> void:
	_folder = "res://scenes/cliffs/tiles/"
	_drawing = Drawing.new("res://art/cliffs/tiles")


func bake() -> void:
	_tiles.add_physics_layer()
	_tiles.add_terrain_set()
	_bake_terrains()
	_bake_drawn("planks", Vector2i(16, 16), Vector2i.ZERO)
	_bake_drawn("trimmings", Vector2i(16, 16), Vector2i.ZERO)
	var planks: TileSetAtlasSource = _tiles.get_source(1)
	for index in planks.get_tiles_count():
		var tile := planks.get_tile_data(planks.get_tile_id(index), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, PLANK)
		tile.set_collision_polygon_one_way(0, 0, true)
	Rock.paint().save_png(_folder + "rock.png")
	ResourceSaver.save(_tiles, _folder + "tile_set.tres")


func _bake_terrains() -> void:
	var shapes := list_shapes()
	var cell := Ground.ROOM
	var atlas := Ground.Canvas.new(cell * Vector2i(shapes.size(), Ground.TERRAINS.size())).image
	var source := _add_source("terrains", atlas, cell)
	for terrain in Ground.TERRAINS.size():
		_tiles.add_terrain(0)
		_tiles.set_terrain_name(0, terrain, Ground.TERRAINS[terrain])
		for column in shapes.size():
			var at := Vector2i(column, terrain)
			var tile := Ground.new(shapes[column].x, shapes[column].y, 0)
			atlas.blit_rect(
				tile.paint(Ground.TERRAINS[terrain]), Rect2i(Vector2i.ZERO, cell), at * cell
			)
			_add_terrain_tile(source, at, terrain, shapes[column].x, 1)
			_block(source.get_tile_data(at, 0), 0)
	atlas.save_png(_folder + "terrains.png")
