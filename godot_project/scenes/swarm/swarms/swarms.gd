class_name Swarms
extends Node3D
## Its children are the land's swarms.

## Metres that a way round a swarm keeps from its edge.
const BERTH := 2.5

var sites: Array[SwarmSite]:
	get:
		if sites.is_empty():
			sites.assign(
				get_children().filter(func(child: Node) -> bool: return child is SwarmSite)
			)
		return sites


func get_standing() -> Array[SwarmSite]:
	return sites.filter(func(site: SwarmSite) -> bool: return site.is_standing())


## The swarm in which a member is fighting, or null.
func around(member: PartyMember) -> SwarmSite:
	for site: SwarmSite in get_standing():
		if member.fighter.is_alive() and site.swarm.is_member(member.fighter):
			return site
	return null


## Where to head for so as to reach `to` without entering any swarm but `allowed`.
func steer(from: Vector3, to: Vector3, allowed: SwarmSite = null) -> Vector3:
	for site: SwarmSite in get_standing():
		var centre := site.global_position
		var clear := site.swarm.get_radius() + BERTH
		var closest := Geometry3D.get_closest_point_to_segment(centre, from, to)
		if site == allowed or closest.distance_to(centre) > clear - BERTH / 2.0:
			continue
		if to.distance_to(centre) < clear and from.distance_to(to) < clear:
			return centre + centre.direction_to(to) * clear
		var outward := centre.direction_to(from)
		var turn := acos(minf(clear / from.distance_to(centre), 1.0)) + 0.35
		var side := 1.0 if outward.cross(to - centre).y > 0.0 else -1.0
		return centre + outward.rotated(Vector3.UP, turn * side) * clear
	return to
