extends RefCounted
## Paints many cells of one terrain at once, faster than `set_cells_terrain_connect` does.

const Terrains := preload("res://art/wilds/terrains.gd")
const TileBaker := preload("res://art/wilds/tile_baker.gd")


## The terrain's edges join the cells of `joins`, which are left unpainted.
static func paint(layer: TileMapLayer, cells: Array, terrain: int, joins := []) -> void:
	var tiles := _tiles_by_shape(layer.tile_set.get_source(0), terrain)
	var painted: Dictionary[Vector2i, bool] = {}
	for cell: Vector2i in cells + joins:
		painted[cell] = true
	for cell: Vector2i in cells:
		var neighbours := 0
		for bit in 8:
			neighbours |= int(painted.has(cell + Terrains.AROUND[bit])) << bit
		var choices: Array = tiles.get(Terrains.shape_of(neighbours), tiles[255])
		layer.set_cell(cell, 0, choices[hash(cell) % choices.size()])


static func _tiles_by_shape(source: TileSetAtlasSource, terrain: int) -> Dictionary:
	var tiles := {}
	for index in source.get_tiles_count():
		var tile := source.get_tile_data(source.get_tile_id(index), 0)
		if tile.terrain == terrain:
			var shape := 0
			for bit in 8:
				shape |= int(tile.get_terrain_peering_bit(TileBaker.PEERS[bit]) == terrain) << bit
			tiles.get_or_add(shape, []).append(source.get_tile_id(index))
	return tiles
